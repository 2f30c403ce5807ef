// One square and its numbers, as pictures and books draw them. Everything prints in black and grey.

#let data = json(bytes(sys.inputs.data))
#let typeface = "Libertinus Serif"

// Printers promise no line under 0.75 pt and no grey under 10%.
#let thin = 0.75pt
#let shade = luma(88%)
#let dark-shade = luma(72%)
#let soft = luma(30%)

// A user's own text. A word that is wider than `width` may break anywhere.
#let wrapping(written, width) = context written.replace(regex("[^ \n]{8,}"), word => {
  if measure(word.text).width <= width { return word.text }
  word.text.clusters().join("\u{200B}")
})

// A number, with its fraction stacked. Both halves keep the full type size.
#let numeral(written) = {
  set text(top-edge: "cap-height", bottom-edge: "baseline", number-width: "tabular")
  if "/" not in written { return box(written) }
  let (whole, above, below) = written.match(regex("^(−?(?:\d+ )?)(\d+)/(\d+)$")).captures
  let fraction = grid(
    align: center,
    inset: (x, y) => (x: 0.06em, top: y * 0.14em, bottom: (1 - y) * 0.14em),
    above, grid.hline(stroke: thin), below,
  )
  if whole == "" { return box(fraction) }
  box(grid(columns: 2, column-gutter: 0.08em, align: horizon, whole.trim(), fraction))
}

// The box that holds any of these numbers in bold, in ems. Needs context.
#let extent(numbers) = {
  let sizes = numbers.map(x => measure(text(10pt, weight: "bold", numeral(x))))
  (
    width: calc.max(9pt, ..sizes.map(size => size.width)) / 10pt,
    height: calc.max(7pt, ..sizes.map(size => size.height)) / 10pt,
  )
}

// `shaded` and `bold` list cells by index. `dark` is a deeper shade.
#let square(order, cells, cell, size, height: auto, shaded: (), dark: (), bold: ()) = {
  let height = if height == auto { cell } else { height }
  let among(indices) = indices.map(index => (str(index), true)).to-dict()
  let (shaded, dark, bold) = (shaded, dark, bold).map(among)
  let frame = calc.max(thin, calc.min(2pt, height / 16))
  set text(size)
  // As an artifact it gets no tag for each cell, which would make a book many times larger.
  block(stroke: frame, outset: frame / 2 - thin / 2, breakable: false, pdf.artifact(grid(
    columns: (cell,) * order,
    rows: (height,) * order,
    align: center + horizon,
    stroke: thin,
    fill: (x, y) => {
      let index = str(y * order + x)
      if index in dark { dark-shade } else if index in shaded { shade }
    },
    ..cells.enumerate().map(((index, written)) => if written != none {
      text(weight: if str(index) in bold { "bold" } else { "regular" }, numeral(written))
    }),
  )))
}

// A completed puzzle: the clues are shaded, and what was filled in is bold.
#let answer(order, cells, clues, ..sizes) = {
  let given = clues.map(index => (str(index), true)).to-dict()
  let filled = range(cells.len()).filter(index => clues != () and str(index) not in given)
  square(order, cells, ..sizes, shaded: clues, bold: filled)
}
