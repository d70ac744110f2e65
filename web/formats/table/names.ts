// The usual names of columns, as `key` reduces them.

export const ID_NAME =
  /^(id|doc|docs|document|documents|docid|documentid|docname|documentname|file|filename|name|textid|index|unnamed|rowname|rowid|key|uid|x)$/;
export const WORD_NAME =
  /^(terms?|words?|features?|tokens?|lemmas?|vocab|vocabulary|ngram|stem|wordid|termid)$/;
export const COUNT_NAME = /^(counts?|n|freq|frequency|value|tf|occurrences|termcount|wordcount)$/;
export const TEXT_NAME =
  /^(texts?|body|content|contents|fulltext|abstract|document|message|review|comment|speech|transcript|tweet|article|paragraph|description|response|answer)$/;
export const TITLE_NAME = /^(title|headline|subject|heading)$/;
export const OTHER_NAME = /^(label|class|category|group|year|date|author|source|topic|party|url)$/;
