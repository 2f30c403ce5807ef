// One square on a page of its own size.
#import "square.typ": *

#let margin = 12pt
#let size = if data.order <= 12 { 20pt } else { 10pt }

#set document(date: none)
#set page(width: auto, height: auto, margin: margin, fill: white)
#set text(font: typeface, lang: data.language)

#context {
  let numbers = data.cells.filter(x => x != none)
  // Digits are all as wide, so one number of each shape is enough to measure.
  let room = extent(numbers.map(x => x.replace(regex("\d"), "0")).dedup())
  let cell = size * calc.max(2.1, room.width + 0.7, room.height + 0.7)
  // Long numbers get wide cells: square ones would be nearly empty.
  let height = if room.width > 5 { size * (room.height + 1.4) } else { cell }
  let width = calc.max(cell * data.order, if data.caption == none { 0pt } else { 160pt })
  let body = block(width: width, {
    set align(center)
    answer(data.order, data.cells, data.clues, cell, size, height: height)
    if data.caption != none {
      set text(calc.max(11pt, calc.min(width, 1200pt) / 40))
      block(above: 1.2em, wrapping(data.caption, width))
    }
  })
  let longer = calc.max(width, measure(body).height) + 2 * margin
  [#metadata(longer.pt()) <report>]
  body
}
