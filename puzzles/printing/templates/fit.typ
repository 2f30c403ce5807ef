// Reports, for each chapter, the least cell and type size under each way to cut the page.
#import "cards.typ": *
#show: styled

#context {
  let report = data.chapters.map(chapter => {
    let needed = needs(chapter)
    data.layouts.map(layout => {
      let sizes = fit(needed, layout.columns, layout.rows, layout.ids)
      (
        cell: calc.min(..sizes.cells.values().map(each => each.cell)).pt(),
        size: calc.min(..sizes.cells.values().map(each => each.size)).pt(),
        words_fit: sizes.words-fit,
      )
    })
  })
  [#metadata(report) <report>]
}
