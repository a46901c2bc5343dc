#import "blocks.typ": *
#show: base
#set text(size: 11pt)
#set page(
  margin: (x: 2.4cm, top: 2.3cm, bottom: 2.4cm),
  footer: context text(size: 8.5pt, fill: muted, grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    [#words(report.footer) · #report.label],
    counter(page).display("1 of 1", both: true),
  )),
)
#show heading.where(level: 1): it => block(
  width: 100%, above: 1.7em, below: 0.8em, sticky: true, inset: (bottom: 0.35em), stroke: (bottom: 0.6pt + rule),
  text(size: 16pt, weight: "semibold", fill: accent, it),
)
#show heading.where(level: 2): set text(size: 12.5pt, weight: "semibold")
#show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 3): set text(size: 11pt, weight: "semibold")
#show heading.where(level: 3): set block(above: 1.3em, below: 0.7em)
#show title: set text(size: 30pt, weight: "semibold")
#show title: set block(above: 0.45em, below: 0.5em)
#show title: set par(leading: 0.35em)

#eyebrow(report.label, fill: accent)
#title(words(report.title))
#if report.subtitle != "" { block(text(size: 14pt, words(report.subtitle))) }
#block(text(fill: muted, (report.authors.map(words).join(", "), report.date).filter(it => it not in (none, "")).join([ · ])))

#if report.tallies.len() > 0 {
  block(above: 1.4em, below: 1.4em, fill: wash, radius: 3pt, inset: (x: 0.6em, y: 1em), grid(
    columns: report.tallies.map(_ => 1fr),
    align: center,
    row-gutter: 0.6em,
    ..report.tallies.map(it => text(size: 19pt, weight: "semibold", fill: accent, it.first())),
    ..report.tallies.map(it => text(size: 9.5pt, fill: muted, it.last())),
  ))
}

#let titled = report.sections.filter(it => it.title != "").len()
#if titled >= 5 {
  context {
    let entries = query(heading.where(level: 1)).map(it => link(it.location())[
      #it.body #box(width: 1fr, text(fill: rule.darken(20%), repeat(gap: 0.2em)[.])) #it.location().page()
    ])
    set text(size: 10pt)
    block(below: 1.6em, grid(
      columns: (1fr, 1fr),
      column-gutter: 2.4em,
      ..entries.chunks(calc.max(1, calc.ceil(entries.len() / 2))).map(half => half.join(linebreak())),
    ))
  }
}

#if report.key != "" { block(text(size: 0.88em, fill: muted, report.key)) }

#for section in report.sections {
  if section.title != "" { heading(level: 1, words(section.title)) }
  blocks(section.blocks)
}
