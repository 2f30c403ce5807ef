// Sets a text and nothing else, to learn whether the fonts have its characters.
#import "board.typ": data, typeface

// PDF/A demands a date.
#set document(date: datetime(year: 1514, month: 1, day: 1))
#set text(font: typeface)
#data.text
