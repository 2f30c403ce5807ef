// The first pages of a book: the title, the contents and how to play.
#import "cards.typ": *

// The line that joins the numbers of a magic square in turn. It gives no number away.
#let ornament(order, path, side) = {
  let cell = side / order
  let middle(index) = (calc.rem(index, order), calc.quo(index, order)).map(k => (k + 0.5) * cell)
  let points = path.map(middle)
  let dot = cell / 11
  block(width: side, height: side, fill: shade, {
    place(grid(columns: (cell,) * order, rows: (cell,) * order, stroke: 2pt + white))
    place(curve(
      stroke: (thickness: 1.3pt, join: "round"),
      curve.move(points.first()),
      ..points.slice(1).map(curve.line),
    ))
    for (x, y) in points {
      place(dx: x - dot, dy: y - dot, circle(radius: dot, fill: white, stroke: 1.3pt))
    }
  })
}

#let title-page() = page(footer: none, {
  let length = data.title.clusters().len()
  let size = area.width / if length <= 40 { 11 } else if length <= 90 { 16 } else { 22 }
  set align(center)
  set par(leading: 0.45em)
  v(2fr)
  block(width: 88%, text(calc.max(size, least), weight: "bold", prose(data.title)))
  set text(calc.max(least, 14pt, size / 2.5))
  block(above: 24pt, emph(prose(data.subtitle)))
  v(1.5fr)
  ornament(data.ornament.order, data.ornament.path, 0.55 * area.width)
  v(1.5fr)
  if data.author != none { prose(data.author) }
  v(2fr)
})

#let contents() = page(footer: none, {
  v(area.height / 14)
  heading(level: 1, outlined: false, words.contents)
  context for entry in query(heading.where(level: 1, outlined: true)) {
    let place = entry.location()
    block(above: 1.1em, link(place, grid(
      columns: (1fr, 2.2em),
      align: (left, right + bottom),
      [#prose(entry.body.text) #box(width: 1fr, repeat(gap: 0.3em)[.])],
      str(place.page()),
    )))
  }
  v(1fr)
  block(above: 2em, width: 85%, text(small, fill: soft, words.colophon))
})

#let guide() = context {
  let example = data.example
  let two-columns = area.width > 36 * body-size
  let room = extent(example.answer)
  let cell = calc.max(1.55 * least, area.width / if two-columns { 24 } else { 18 })
  let size = type-size(cell, room)
  let drawn(cells, ..marks) = pad(1pt, square(example.order, cells, cell, size, ..marks))
  let step(figure, sentence) = grid.cell(breakable: false, grid(
    columns: 2, column-gutter: 0.9em, align: horizon, figure, sentence,
  ))
  heading(level: 1, words.how-to-play)
  for paragraph in words.instructions + data.hidden-sum { par(paragraph) }
  heading(level: 2, words.levels)
  grid(
    columns: (auto, auto, 1fr),
    column-gutter: 0.7em,
    row-gutter: 1em,
    ..data.levels.map(level => (pips(level.rank), strong(level.name), level.tip)).flatten(),
  )
  if not two-columns and not large-print { pagebreak(weak: true) }
  heading(level: 2, words.example)
  block(sticky: true, below: 1.2em, example.legend)
  grid(
    columns: if two-columns { (1fr, 1fr) } else { 1fr },
    column-gutter: 1.4em,
    row-gutter: 1em,
    step(drawn(example.cells, shaded: example.clues), example.task),
    ..example.steps.enumerate(start: 1).map(((number, shown)) => step(
      drawn(shown.cells, shaded: shown.looked-at, bold: shown.placed),
      [#strong[#number.] #shown.sentence],
    )),
  )
}
