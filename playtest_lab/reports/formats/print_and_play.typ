// A game to print and play. Strings from the rulebook are only ever placed, never evaluated.
#import "blocks.typ": *
#show: base
#let game = report
#let sans = ("DejaVu Sans", ..report.fonts, "Noto Sans CJK JP")
#let seat-colors = ("#24578f", "#b3261e", "#2e7d32", "#9a4d00", "#6a3fa0", "#00796b", "#ad1457", "#455a64").map(rgb)
// What fits on both A4 and Letter, inside what printers cannot reach.
#let (room-x, room-y) = (180mm, 240mm)

#set text(size: 11pt)
#set page(margin: 1.9cm)
#show heading: set text(size: 13pt, weight: "semibold", fill: accent)
#show heading: set block(above: 1.15em, below: 0.6em)
#show title: set text(size: 26pt, weight: "semibold")

#block(width: 100%, inset: (bottom: 9pt), stroke: (bottom: 1.2pt + accent), {
  title(words(game.title))
  block(above: 10pt, text(fill: muted)[#eyebrow("Rules", fill: accent)#h(0.8em)#words(game.subtitle)])
})
#for line in game.rules {
  if line.kind == "heading" { heading(words(line.text)) } else if line.kind != "text" {
    let marker = text(fill: accent, if line.kind == "step" [#line.step.] else if line.depth == 0 [•] else [–])
    block(spacing: 0.62em, inset: (left: 0.4em + line.depth * 1.3em), grid(columns: (if line.kind == "step" { 1.6em } else { 1em }, 1fr), marker, passage(line.text)))
  } else { block(spacing: 0.9em, passage(line.text)) }
}

// `body` at the largest size, up to `size`, at which it fits.
#let fitted(width, height, size, body) = context {
  let size = size
  let sized(size) = block(width: width, text(size: size, body))
  while size > 3pt and measure(sized(size)).height > height { size *= 0.85 }
  sized(size)
}
// A size at which the longest word of `string` fits in `width`.
#let size-for(string, width, most) = calc.min(
  most, width / (0.72 * calc.clamp(calc.max(..string.split(" ").map(word => word.clusters().len())), 1, 28)),
)
#let sheet(label, body) = page(margin: 0pt, {
  set text(font: sans)
  place(center + horizon, body)
  place(top + center, dy: 7mm, text(size: 7pt, fill: muted, words(game.title + " · " + label)))
})

#let (card-x, card-y) = (60mm, 82mm)
#let tint(face) = if face.color == "" { muted } else { rgb(face.color) }
#let photo-number(face) = game.photos.position(name => name == face.photo)
#let has-picture(face) = face.icon != "" or photo-number(face) != none
#let picture(face, width, height) = box(width: width, height: height, clip: true, if photo-number(face) != none {
  image(str(photo-number(face)) + ".jpg", width: width, height: height, fit: "cover")
} else {
  let line = "fill='none' stroke-width='1.7' stroke-linecap='round' stroke-linejoin='round'"
  let color = color.mix((tint(face), 60%), (ink, 40%)).to-hex()
  let path = "<path " + line + " stroke='" + color + "' d='" + game.icons.at(face.icon) + "'/>"
  let drawing = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>" + path + "</svg>"
  place(center + horizon, image(bytes(drawing), format: "svg", height: 0.8 * calc.min(width, height)))
})
#let card-words(it, height, size) = fitted(card-x - 9mm, height, size, align(center, {
  if it.details != () { block(spacing: 0.9em, text(weight: "bold", it.details.map(words).join(" · "))) }
  if it.face.text != "" { block(spacing: 0.9em, words(it.face.text)) }
}))
// A standard card or a numbered one: its name large, and again in the corner that shows in a fan.
#let short-card(it) = {
  let color = color.mix((tint(it.face), 85%), (ink, 15%))
  let color = if it.face.color == "" { ink } else { color }
  place(top + left, text(size: 15pt, weight: "bold", fill: color, it.face.name))
  if has-picture(it.face) { place(top + right, picture(it.face, 16mm, 16mm)) }
  place(top + center, dy: 25mm, text(size: 36pt, weight: "bold", fill: color, it.face.name))
  place(top + center, dy: 40mm, card-words(it, 30mm, 10pt))
}
#let own-card(it) = {
  let (face, width) = (it.face, card-x - 6mm)
  let length = face.text.clusters().len() + it.details.map(line => line.clusters().len()).sum(default: 0)
  let art = if not has-picture(face) { 0mm } else if length == 0 { 58mm } else if length < 120 { 38mm } else { 22mm }
  let on-tint = if face.color == "" { white } else { rgb(game.inks.at(face.color)) }
  let name = fitted(width - 4mm, 10mm, size-for(face.name, width - 4mm, 15pt), align(center, {
    text(weight: "bold", fill: on-tint, words(face.name))
  }))
  place(top + left, stack(
    box(width: width, height: 13mm, radius: (top: 2mm), fill: tint(face), place(center + horizon, name)),
    ..if art > 0mm { (box(fill: tint(face).lighten(88%), picture(face, width, art)),) },
    box(width: width, height: 59mm - art, place(center + horizon, {
      if length > 0 { card-words(it, 55mm - art, if art == 0mm { 12pt } else { 10pt }) } else if art == 0mm {
        fitted(width, 50mm, size-for(face.name, width, 26pt), align(center, strong(words(face.name))))
      }
    })),
  ))
}
#let card(it) = box(width: card-x, height: card-y, inset: 3mm, clip: true, {
  let is-short = it.is_standard or it.face.name.match(regex("^-?[0-9]{1,4}$")) != none
  if is-short { short-card(it) } else { own-card(it) }
  place(bottom + center, fitted(card-x - 8mm, 3mm, 6.5pt, align(center, text(fill: muted, words(it.pile)))))
})
#for (n, cards) in game.cards.chunks(9).enumerate() {
  let (columns, rows) = (calc.min(cards.len(), 3), calc.ceil(cards.len() / 3))
  sheet("cards, sheet " + str(n + 1) + " · cut along the marks", box(width: columns * card-x, height: rows * card-y, {
    let mark(x, y, angle) = place(top + left, line(start: (x, y), length: 4mm, angle: angle, stroke: 0.5pt))
    for k in range(columns + 1) { for y in (-5mm, rows * card-y + 1mm) { mark(k * card-x, y, 90deg) } }
    for k in range(rows + 1) { for x in (-5mm, columns * card-x + 1mm) { mark(x, k * card-y, 0deg) } }
    grid(columns: columns, stroke: 0.2pt + rule, ..cards.map(card))
  }))
}

#let (track-side, smallest-side, largest-side) = (30mm, 18mm, 40mm)
#let grid-side = if game.grid == () { largest-side } else {
  calc.max(smallest-side, calc.min(largest-side, room-x / game.grid.first().len(), room-y / game.grid.len()))
}
#let token-side = calc.min(20mm, grid-side - 3mm)
#let token(it) = {
  let color = if it.seat == 0 { ink } else { seat-colors.at(it.seat - 1) }
  let width = token-side * 0.72
  box(circle(radius: token-side / 2, stroke: 1.6pt + color, fill: color.lighten(85%), inset: 0pt, place(
    center + horizon,
    fitted(width, width, size-for(it.name, width, 8pt), align(center, {
      set par(leading: 0.35em)
      if it.seat > 0 { text(size: 1.7em, weight: "bold", fill: color, str(it.seat)); linebreak() }
      words(it.name)
    })),
  )))
}
#for tokens in (game.tokens + game.chips).chunks(80) {
  sheet("tokens · the number is the seat", grid(columns: calc.min(tokens.len(), 8), gutter: 2mm, ..tokens.map(token)))
}

#let cell-side = 15mm
#let cell(body, width: cell-side, height: cell-side, fill: none, corner: none) = box(
  width: width, height: height, stroke: 0.6pt + ink, fill: fill, inset: 1mm, clip: true, {
    place(top + left, text(size: 8pt, fill: muted, corner))
    place(center + horizon, fitted(width - 2mm, height - 6mm, size-for(body, width - 2mm, 12pt), align(center, words(body))))
  },
)
#let strip(name, note, color, body) = block(breakable: false, below: 7mm, {
  block(below: 2mm, text(size: 9pt)[#text(weight: "bold", fill: color, words(name))#h(0.8em)#text(fill: muted, note)])
  body
})
#if game.dice != () or game.counters != () {
  let label = align(center, text(font: sans, size: 7pt, fill: muted, words(game.title + " · dice and counters" + if game.counters != () { " · cut out the round chips" })))
  page(margin: (x: 14mm, y: 18mm), header: label, {
    set text(font: sans)
    for die in game.dice {
      strip(die.name, die.note, ink, grid(
        columns: calc.min(die.faces.len(), 12),
        ..die.faces.enumerate().map(((at, face)) => cell(face, corner: str(at + 1))),
      ))
    }
    for it in game.counters {
      let color = if it.seat == 0 { ink } else { seat-colors.at(it.seat - 1) }
      let chip = circle(radius: 5.5mm, stroke: 1.6pt + color, fill: color.lighten(60%))
      strip(if it.seat > 0 { "Seat " + str(it.seat) + ": " } + it.name, it.note, color, stack(..it.scales.map(scale => {
        let across = if scale.boxes.any(name => name.clusters().len() > 7) { 6 } else { 11 }
        grid(columns: (11 * cell-side, cell-side), align: (left, center + horizon), grid(
          columns: across,
          ..scale.boxes.enumerate().map(((at, name)) => cell(
            name, width: 11 * cell-side / across, fill: if at == scale.start { rule },
          )),
        ), chip)
      })))
    }
  })
}

#let space(it, side, size, arrow: none) = if it == none { box(width: side, height: side) } else {
  let face = it.face
  let notes = it.notes + if face.text != "" { (face.text,) }
  let fill = if face.color != "" { tint(face).lighten(70%) } else if notes != () { wash }
  let art = if not has-picture(face) { 0mm } else if notes == () { side * 0.6 } else { side * 0.36 }
  box(width: side, height: side, stroke: 0.8pt + ink, inset: 1.3mm, clip: true, fill: fill, {
    place(top + left, text(size: size, fill: muted, it.label))
    place(top + right, text(size: size, fill: muted, arrow))
    place(center + horizon, dy: size / 2, stack(
      spacing: 0.6mm,
      ..if art > 0mm { (align(center, picture(face, art, art)),) },
      fitted(side - 3mm, side - 4mm - size - art, side / 30mm * 8pt, align(
        center, for note in notes { block(spacing: 0.7em, words(note)) },
      )),
    ))
  })
}
// A track winds down the page.
#for track in game.tracks {
  let numbered = track.spaces.enumerate()
  for (n, part) in numbered.chunks(48).enumerate() {
    let cells = part.chunks(6).enumerate().map(((r, row)) => {
      let is-back = calc.odd(r)
      let cells = row.map(((at, it)) => space(it, track-side, 11pt, arrow: {
        if at + 1 < numbered.len() { if calc.rem(at, 6) == 5 [↓] else if is-back [←] else [→] }
      }))
      cells += (none,) * (6 - row.len())
      if is-back { cells.rev() } else { cells }
    })
    sheet(track.name + if numbered.len() > 48 { ", sheet " + str(n + 1) }, grid(
      columns: (track-side,) * 6,
      // A wall between two rows, open where the track turns.
      ..range(1, cells.len()).map(r => grid.hline(
        y: r, start: calc.rem(r + 1, 2), end: 5 + calc.rem(r + 1, 2), stroke: 4pt + ink,
      )),
      ..cells.flatten(),
    ))
  }
}
// A grid too large for one page is printed in parts, to be taped together.
#if game.grid != () {
  let (across, down) = (room-x, room-y).map(room => calc.floor(room / grid-side + 0.001))
  for rows in game.grid.chunks(down) {
    for parts in array.zip(..rows.map(row => row.chunks(across))) {
      sheet("board · each space shows its row and column", grid(
        columns: parts.first().len(), ..parts.flatten().map(it => space(it, grid-side, 6pt)),
      ))
    }
  }
}
