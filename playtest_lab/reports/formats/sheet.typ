#import "blocks.typ": *
#show: base
#set text(size: float(sys.inputs.size) * 1pt)
#set page(margin: 1.7cm, columns: int(sys.inputs.columns))
#set columns(gutter: 1.8em)
#show heading: set text(size: float(sys.inputs.size) * 1.2pt, weight: "semibold", fill: accent)
#show heading: set block(above: 1.15em, below: 0.6em)
#show title: set text(size: 26pt, weight: "semibold")

#place(top, scope: "parent", float: true, clearance: 1.3em, block(
  width: 100%, inset: (bottom: 9pt), stroke: (bottom: 1.2pt + accent),
  {
    title(words(report.title))
    block(above: 10pt, text(size: 11pt, fill: muted)[#eyebrow(report.label, fill: accent)#h(0.8em)#words(report.subtitle)])
  },
))
#for section in report.sections { blocks(section.blocks) }
