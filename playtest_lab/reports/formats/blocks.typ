// How each kind of block in reports/model.py is set. Strings from the report are only ever placed, never evaluated.
#let report = json(bytes(sys.inputs.report))
#let ink = rgb("#1f2933")
#let muted = rgb("#5b6673")
#let accent = rgb("#24578f")
#let rule = rgb("#d5dae0")
#let wash = rgb("#f3f5f8")
#let amber = rgb("#9a4d00")

#let turned(string) = string.starts-with("\u{200f}")
#let long-word = regex("[\\S&&[^\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]]{28,}")

// Text as written, except that a word too long for any line may break.
#let words(string) = string.trim("\u{200f}", at: start).replace(long-word, found => found.text.clusters().chunks(4).map(array.join).join("\u{200b}"))
#let passage(string) = if turned(string) {
  block(width: 100%, text(dir: rtl, align(start, words(string))))
} else { words(string) }
#let eyebrow(string, fill: muted) = text(size: 0.78em, tracking: 0.08em, weight: "semibold", fill: fill, upper(string))

// Short blocks are kept on one page; a block that might outgrow a page must be free to break.
#let runs-long(texts) = texts.flatten().map(it => it.len() + 80 * it.matches("\n").len()).sum(default: 0) > 1000

#let base(body) = {
  set document(..report.about)
  set page(paper: if report.paper == "a4" { "a4" } else { "us-letter" })
  set text(font: ("Libertinus Serif", ..report.fonts, "DejaVu Sans", "Noto Sans CJK JP"), fill: ink, lang: "en")
  // Libertinus's own height, so that a line with a taller script stays level with its label.
  set text(top-edge: 0.658em)
  set par(leading: 0.58em, spacing: 0.85em)
  set list(indent: 0.4em, spacing: 0.7em, marker: text(fill: accent)[•])
  set enum(indent: 0.2em, spacing: 0.7em, numbering: n => text(fill: accent, weight: "semibold")[#n.])
  body
}

#let captioned(picture, label, caption) = block(above: 1.2em, below: 1.3em, width: 100%, figure(
  picture,
  numbering: none,
  gap: 0.5em,
  caption: if label + caption != "" { text(size: 0.88em, fill: muted)[#text(fill: ink, strong(label)) #words(caption)] },
))

#let chart(it) = captioned(
  image(bytes(it.svg), format: "svg", width: 100%, alt: it.caption), "Figure " + str(it.number) + ".", it.caption,
)

#let labelled(rows, breakable: true) = block(breakable: breakable, grid(
  columns: (2.7cm, 1fr),
  column-gutter: 0.6em,
  row-gutter: 0.85em,
  ..rows.map(((label, body)) => (text(fill: muted, style: "italic", words(label)), body)).flatten(),
))

#let run(mark, string) = if mark == "removed" {
  highlight(fill: rgb("#fde8e6"), strike(text(fill: rgb("#9b2c22"), words(string))))
} else if mark == "added" {
  highlight(fill: rgb("#e1f3ea"), underline(offset: 0.15em, text(fill: rgb("#14603f"), words(string))))
} else { words(string) }

#let kinds = (
  heading: it => heading(level: it.level, {
    words(it.text)
    if it.tag != "" {
      h(0.6em)
      box(fill: wash, stroke: 0.4pt + rule, radius: 2pt, inset: (x: 4pt), outset: (y: 2.5pt), text(size: 9.5pt, eyebrow(it.tag)))
    }
  }),
  paragraph: it => if it.label != "" {
    block(
      width: 100%, fill: wash, stroke: (left: 2pt + accent), inset: (x: 0.8em, y: 0.65em),
      breakable: runs-long((it.text,)),
    )[#eyebrow(it.label, fill: accent)#h(0.6em)#words(it.text)]
  } else {
    let body = block(passage(it.text), width: 100%, sticky: it.style == "lead")
    if it.style == "lead" { text(weight: "semibold", fill: accent, body) }
    else if it.style == "note" { text(size: 0.88em, fill: muted, body) }
    else { body }
  },
  items: it => {
    set text(dir: rtl) if it.items.all(turned)
    if it.depths.len() > 0 {
      for (depth, item) in it.depths.zip(it.items) {
        block(spacing: 0.7em, list(indent: 0.4em + depth * 1.2em, passage(item)))
      }
    } else if it.start == none { list(..it.items.map(passage)) } else { enum(start: it.start, ..it.items.map(passage)) }
  },
  facts: it => labelled(
    it.rows.map(((label, value)) => (label, passage(value))),
    breakable: runs-long(it.rows),
  ),
  table: it => block(above: 1.2em, below: 1.3em, breakable: it.cells.len() > 10 or runs-long(it.cells), {
    set text(size: if it.dense { 0.76em } else { 0.88em }, number-width: "tabular")
    if it.title != "" { block(sticky: true, below: 0.6em, text(size: 9.7pt, strong(words(it.title)))) }
    table(
      columns: it.shares.map(share => share * 1fr),
      inset: (x: 0.5em, y: 0.48em),
      stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { 0.4pt + rule }),
      fill: (_, y) => if y == 0 { wash },
      table.header(..it.cells.first().map(cell => text(weight: "semibold", words(cell)))),
      ..it.cells.slice(1).flatten().map(passage),
    )
  }),
  figure: chart,
  figure-pair: it => block(above: 1.2em, below: 1.3em, breakable: false, grid(
    columns: it.figures.map(each => each.share * 1fr),
    column-gutter: 0.8em,
    ..it.figures.map(chart),
  )),
  photo: it => captioned(image(it.file, width: it.cm * 1cm, alt: "Photo. " + it.caption), "", it.caption),
  gap: it => block(
    width: 100%,
    fill: rgb("#fff6e8"),
    stroke: (left: 2pt + rgb("#d9730d")),
    inset: (x: 0.8em, y: 0.65em),
    breakable: runs-long((it.text,)),
  )[#eyebrow(it.label, fill: amber)#h(0.6em)#words(it.text)],
  diff: it => labelled((("Rulebook", it.lines.zip(it.turned).map(((line, backwards)) => {
    set text(dir: rtl) if backwards
    block(width: 100%, align(start, line.map(pair => run(..pair)).join(" ")))
  }).join()),)),
  command: it => block(width: 100%, fill: wash, radius: 2pt, inset: 0.7em, breakable: runs-long((it.text,)), {
    set text(font: "DejaVu Sans Mono", size: 0.72em)
    // Boxed, so that no line ends on an option's hyphen.
    it.text.split("\n").map(line => line.split(" ").map(box).join(" ")).join(linebreak())
  }),
)

#let blocks(all) = for (index, it) in all.enumerate() {
  let body = kinds.at(it.kind)(it)
  let next = if index + 1 < all.len() { all.at(index + 1).kind }
  let explains-next = it.kind == "paragraph" and not runs-long((it.text,)) and (
    next == "command"
      or (it.label != "" and next in ("figure", "figure-pair"))
      or (it.style == "note" and index > 0 and all.at(index - 1).kind == "heading")
  )
  if explains-next { block(sticky: true, body) } else { body }
}
