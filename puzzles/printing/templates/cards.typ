// Puzzles and answers as cards on a page, and how large they can be. Sizing needs context.
#import "board.typ": *

#let plain(n) = (form: "box", width: n, height: n, rows: n, columns: n, layers: ((at: (0, 0), label: none),))
#let square(order, ..rest) = board(plain(order), ..rest)
#let words = data.words
#let least = data.least * 1pt
#let body-size = data.body * 1pt
#let large-print = least == body-size
#let small = calc.max(least, 0.85 * body-size)
#let area = (width: data.page.text-width * 1pt, height: data.page.text-height * 1pt)
#let gutter = (x: area.width / 16, y: 2 * body-size)
#let gap = 0.55 * body-size
#let largest-cell = 96pt

#let styled(body) = {
  set text(body-size, font: typeface, lang: data.language, hyphenate: false, overhang: false)
  set par(leading: 0.55em, spacing: 0.95em)
  body
}

#let prose(written) = wrapping(written, 0.85 * area.width)

// The type size for numbers that take `room` ems in a cell. It may be less than `least`.
#let type-size(cell, room) = {
  let snug = 0.86 * cell / calc.max(room.width, room.height)
  calc.min(snug, calc.max(least, calc.min(0.52 * cell, 0.8 * snug)))
}

#let pips(rank) = box(stack(dir: ltr, spacing: 0.2em, ..range(data.ranks).map(pip => {
  circle(radius: 0.24em, stroke: thin, fill: if pip < rank { black })
})))

#let card-head(card) = {
  text(1.3 * body-size, weight: "bold", card.number)
  h(1em) + h(1fr)
  box(text(small)[#card.level #h(0.2em) #pips(card.rank)])
}

#let card-facts(card) = {
  set align(center)
  set par(leading: 0.5em)
  text(weight: "bold", card.sum)
  for fact in card.facts { linebreak() + text(small, fact) }
}

#let card-id(card) = text(least, fill: soft, card.id)

// A group of cells, shaded on a small empty grid, over what it adds to.
#let panel(shown, side) = {
  let cells = (none,) * (shown.order * shown.order)
  set align(center)
  set par(leading: 0.4em)
  stack(
    spacing: gap,
    square(shown.order, cells, side / shown.order, least, dark: shown.cells),
    text(small, shown.caption),
  )
}

#let panels(all, side) = context {
  let side = calc.max(side, ..all.map(shown => shown.order * 5pt))
  let captions = all.map(shown => measure(text(small, shown.caption)).width)
  let width = calc.max(side, calc.min(calc.max(..captions), 5.5 * small))
  let across = calc.max(1, calc.floor((area.width + 10pt) / (width + 10pt)))
  // Even out the rows, so that the last is not left with one panel.
  let across = calc.ceil(all.len() / calc.ceil(all.len() / across))
  let column = calc.min(area.width / across - 10pt, 1.5 * width)
  for row in all.chunks(across) {
    let drawn = row.map(shown => panel(shown, side))
    block(breakable: false, width: 100%, align(center, grid(
      columns: (calc.max(width, column),) * row.len(), column-gutter: 10pt, ..drawn,
    )))
  }
}

// What stands over the puzzles on each page of a worksheet.
#let sheet-head(chapter) = block(width: area.width, inset: (bottom: 0.8 * gutter.y), {
  let blank = box(width: 1fr, stroke: (bottom: thin), outset: (bottom: 2pt))
  v(0.6em)
  grid(columns: (2fr, 1fr), column-gutter: 1.5em, [#words.name #blank], [#words.date #blank])
  block(above: 1.7em, text(calc.max(least + 4pt, 20pt), weight: "bold", prose(data.title)))
  for line in (data.subtitle, chapter.own-title).filter(line => line != none) {
    par(text(1.15em, style: "italic", prose(line)))
  }
  if chapter.text != none { par(prose(chapter.text)) }
  par(chapter.task)
  for rule in chapter.rules.filter(rule => rule.name != none) {
    par[#strong(rule.name). #rule.sentence]
    panels(rule.panels, 36pt)
  }
})

// What a chapter's cards need, whatever the page is cut into.
#let needs(chapter) = (
  rooms: chapter.numbers.pairs().map(((order, numbers)) => (order, extent(numbers))).to-dict(),
  captions: chapter.cards.dedup(key: card => (card.sum, card.facts)).map(card-facts),
  heads: chapter.cards.rev().dedup(key: card => card.level).map(card => measure(card-head(card))),
  id: chapter.cards.map(card => measure(card-id(card))).sorted(key: size => size.width).last(),
  height: area.height - if data.worksheet { measure(sheet-head(chapter)).height } else { 0pt },
)

// The sizes on a page of `columns` by `rows` cards.
#let fit(needs, columns, rows, ids) = {
  let width = (area.width - (columns - 1) * gutter.x) / columns
  let height = (needs.height - (rows - 1) * gutter.y) / rows
  let tallest(sizes) = calc.max(..sizes.map(size => size.height))
  let head = calc.max(..needs.heads.map(size => size.width)) + 1pt
  let caption = tallest(needs.captions.map(caption => measure(caption, width: width)))
  let id = if ids { needs.id.height + gap } else { 0pt }
  let taken = tallest(needs.heads) + caption + 2.5 * gap + id
  let side = calc.max(1pt, calc.min(width - 3pt, height - taken - 3pt))
  let cells = needs.rooms.pairs().map(((order, room)) => {
    let cell = calc.min(largest-cell, side / int(order))
    (order, (cell: cell, size: type-size(cell, room)))
  })
  let words-fit = head <= width and (not ids or needs.id.width <= width)
  (width: width, height: height, head: head, cells: cells.to-dict(), words-fit: words-fit)
}

#let puzzle-card(card, sizes, ids) = {
  let (cell, size) = sizes.cells.at(str(card.order))
  stack(
    block(width: calc.max(cell * card.order, sizes.head), align(left, card-head(card))),
    gap + 1pt,
    square(card.order, card.cells, cell, size, shaded: card.clues),
    1.5 * gap + 1pt,
    block(width: sizes.width, card-facts(card)),
    ..if ids { (gap, card-id(card)) },
  )
}

#let puzzle-pages(chapter) = context {
  let (columns, rows, ids) = chapter.layout
  let sizes = fit(needs(chapter), columns, rows, ids)
  for cards in chapter.cards.chunks(columns * rows) {
    pagebreak(weak: true)
    stack(if data.worksheet { sheet-head(chapter) }, grid(
      columns: (sizes.width,) * columns,
      rows: sizes.height,
      column-gutter: gutter.x,
      row-gutter: gutter.y,
      align: center + horizon,
      ..cards.map(card => puzzle-card(card, sizes, ids)),
    ))
  }
}

#let answer-head(card) = text(small)[#strong(card.number)#h(0.8em)#h(1fr)#box(card.answer-sum)]

// As many answers to a row as stay easy to read. A new row starts where that number changes.
#let answer-rows(chapters) = context {
  let apart = 16pt
  let easy-size = calc.max(least, if data.worksheet { 11pt } else { 9pt })
  let narrowest = if data.worksheet { 100pt } else { 84pt }
  let side(across) = (area.width - 3pt - (across - 1) * apart) / across
  let rows = ()
  for chapter in chapters {
    let rooms = needs(chapter).rooms
    let head = calc.max(..chapter.cards.map(card => measure(answer-head(card)).width)) + 1pt
    for card in chapter.cards {
      let room = rooms.at(str(card.order))
      let ems = calc.max(..room.values())
      let need = calc.max(narrowest, head, card.order * easy-size * calc.max(ems + 0.55, ems / 0.8))
      let across = calc.max(1, calc.floor((area.width - 3pt + apart) / (need + apart)))
      let width = if across == 1 { calc.min(need, side(1)) } else { side(across) }
      let cell = width / card.order
      let drawn = block(width: width, stack(
        spacing: 0.8 * gap + 1pt,
        align(left, answer-head(card)),
        answer(plain(card.order), card.answer, card.clues, cell, type-size(cell, room)),
      ))
      if rows == () or rows.last().across != across or rows.last().cards.len() == across {
        rows.push((across: across, cards: ()))
      }
      rows.last().cards.push(drawn)
    }
  }
  for row in rows {
    block(breakable: false, above: 1.1 * apart, inset: (x: 1.5pt, bottom: 1.5pt), grid(
      columns: (side(row.across),) * row.across, column-gutter: apart, align: center, ..row.cards,
    ))
  }
}
