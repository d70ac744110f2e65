// The usual names of columns, as `key` reduces them.

const names = (all: string): RegExp => new RegExp(`^(${all.trim().split(/\s+/).join("|")})$`);

export const ID_NAME = names(
  `id docs? documents? docid documentid docname documentname file filename name textid index unnamed rowname rowid key uid x`,
);
/** Databases' names for a record's id, which never name the rows of a table of counts. */
export const RECORD_ID_NAME = names(
  "idstr eid pmid ut utuniquewosid responseid respondentid tweetid statusid postid commentid",
);
export const WORD_NAME = names(
  "terms? words? features? tokens? lemmas? vocab vocabulary ngram stem wordid termid",
);
/** What other fields count. Such a heading over a table's first column says that its rows are words. */
export const FEATURE_NAME = names(
  `otus? otuid asvs? asvid featureid taxon taxa taxonid genes? geneid genename genesymbol ensemblgeneid
  species genus phylum hugosymbol
  mutationtypes? muttype mutations? somaticmutationtype cladename`,
);
/** The names of such things: microbes, genes, and kinds of mutation. */
export const FEATURE =
  /^((z?otu|asv|denovo)[_ ]?\d+|[\da-f]{32}|[ACGT]{60,}|ENS[A-Z]*G\d{11}(\.\d+)?|[dk]__.+|[ACGT]+\[[ACGT]>[ACGT]\][ACGT]+|[ACGT]+>[ACGT]+([:_ ]?[ACGT]{3})?|\d:(Del|Ins):[CTRM]:\d)$/i;
/** A single cell's barcode. */
export const BARCODE = /(^|[_:-])[ACGT]{12,24}([-._]\d+)?$/;
/** A sample, by its number in an archive of sequences or in a study. */
export const SAMPLE = /^([SED]R[RS]\d{5,}|GSM\d{4,}|TCGA[-.]\w\w[-.]\w{4}|sample[-_ .]?\d+$)/i;
/** In a long table of baskets or samples: the document, the word, and the count. */
export const BASKET_NAME = names(
  "transactions? transactionid transactionno tid baskets? basketid orderid invoice invoiceno receipt receiptid billno membernumber sample sampleid tumorsamplebarcode barcode cell",
);
export const ITEM_NAME = names(
  "items? itemname itemid itemdescription products? productname productid sku stockcode species",
);
export const AMOUNT_NAME = names("quantity qty abundance reads umis?");
export const COUNT_NAME = names(
  "counts? n freq frequency value tf occurrences termcount wordcount",
);
export const TEXT_NAME =
  names(`texts? body content contents fulltext abstract document messages? reviews? comments? speech transcript tweets?
  article paragraphs? description response answer selftext abstractnote abstracttext reviewtext reviewbody commenttext tweettext rawcontent
  bodytext maintext post feedback sentence narrative texte texto testo tekst inhalt resumen resumo текст 内容 正文 摘要 本文`);
export const TITLE_NAME = names(
  "title headline subject heading articletitle documenttitle itemtitle reviewtitle titel titre título titulo titolo заголовок 标题",
);
export const OTHER_NAME = names(
  "label class category group year date author authors source topic party url timestamp createdat",
);
/** Long cells that describe a text and are not it: matched anywhere in a name. */
export const ASIDE_NAME =
  /^(?!.*\?)(?=.{0,40}$).*(references|citation|cited|author|affiliat|address|funding|acknowledg|editor|sponsor|keyword|tags$|copyright|licen[cs]e|url|link$|attachment|source.?title|journal(?!.?(entry|text))|publisher|conference|user.?(desc|bio|loc|name))|(^|\.)(user|profile|retweeted_status|quoted_status|media|entities|blocks)\./i;
/** Figures about a text, which no table of counts would have as its only words. */
export const FIGURE_NAME =
  /score|rating|stars?$|likes?|views?$|repl(y|ies)|votes?|retweet|favou?rite|shares|comments|year|date|time|month|price|length|count|^num|label|class|categor|sentiment|polarity|target|rank|id$|^age$|^ups$|^downs$|cit(ed|ations)|^is[_A-Z]|points|clicks/i;
/** The name of a row or column that adds up the others, as it is written. */
export const TOTAL = /^((grand|row|col(umn)?)[ _]?)?(totals?|sums?|all|gesamt|summe)$/i;
