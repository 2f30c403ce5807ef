// A book or a worksheet. It reports its number of pages.
#import "cards.typ": *
#import "front.typ": contents, guide, title-page

#let footer = context {
  let page-number = here().page()
  let headings = query(heading.where(level: 1)).filter(h => h.location().page() <= page-number)
  let running = if data.worksheet { data.author } else if headings != () { headings.last().body }
  let running = text(small, style: "italic", fill: soft, running)
  if measure(running).width > 0.8 * area.width { running = none }
  let folio = text(small, str(page-number))
  let right-hand = data.worksheet or calc.odd(page-number)
  if right-hand { running + h(1fr) + folio } else { folio + h(1fr) + running }
}

// With no date, the same data gives the same bytes.
#set document(title: data.title, date: none)
#set document(author: data.author) if data.author != none
#set page(
  width: data.page.width * 1pt,
  height: data.page.height * 1pt,
  margin: data.page.margins.pairs().map(((edge, points)) => (edge, points * 1pt)).to-dict(),
  footer: footer,
  footer-descent: 14pt,
)
#show: styled
#show heading.where(level: 1): it => block(below: 0.9 * body-size + 6pt, sticky: true, {
  text(calc.max(24pt, 1.6 * body-size), weight: "bold", prose(it.body.text))
})
#show heading.where(level: 2): set text(1.2 * body-size, weight: "bold")
#show heading.where(level: 2): set block(above: 1.5 * body-size, below: 0.8 * body-size)

#let opening(chapter) = {
  let plain = chapter.rules.len() == 1
  pagebreak(weak: true)
  v(area.height / if large-print { 60 } else if plain { 6 } else { 24 })
  if chapter.label != none {
    block(below: 1.1em, text(1.1em, tracking: 0.08em, smallcaps(chapter.label)))
  }
  heading(level: 1, chapter.title)
  text(style: "italic", chapter.summary)
  line(length: 100%, stroke: thin)
  if chapter.text != none { par(prose(chapter.text)) }
  for rule in chapter.rules {
    heading(level: 2, if rule.name == none { words.lines } else { rule.name })
    block(sticky: true, below: 1.3em, rule.sentence)
    panels(rule.panels, area.width / if plain { 5 } else { 7 })
  }
}

#if not data.worksheet and data.puzzles {
  title-page()
  contents()
  guide()
}

#if data.puzzles {
  for chapter in data.chapters {
    if not data.worksheet { opening(chapter) }
    puzzle-pages(chapter)
  }
}

#if data.answers {
  pagebreak(weak: true)
  heading(level: 1, words.answers)
  if data.worksheet or not data.puzzles { par(text(1.15em, style: "italic", prose(data.title))) }
  par(words.answers-legend)
  answer-rows(data.chapters)
}

#context [#metadata(here().page()) <report>]
