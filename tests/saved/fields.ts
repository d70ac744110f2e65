// Every saved field of a project, by what it may give away. leaks.test.ts fails for a field that is
// not here, and checks that each one under a part is filled in its project and gone with that part.
// "a.{b,c}" stands for a.b and a.c. A field that is left out takes all that is below it along.

/** Numbers, codes and names that say nothing of any one document, and go with every copy. */
export const ALWAYS = `
  kind id reordered
  outline.{usual,nextId,linked,hues} outline.joins.{id,parts}
  annotations.{name,hidden,hiddenWith} mine.{other,placed} mine.themes.{id,name,members}
  fit.model.{wordBias,unitBias,linkWeight,weights,information,ids,offsets,words,parent,origin}
  fit.model.removed.{bias,weights}
  fit.hierarchy.{levels,unitLevel,logLikelihood} fit.statistics.{wordTotals,prevalence,coherence,diversity}
  fit.{options,vectors,stopped} fit.curve.{epoch,perplexity} fit.notices.{code,count} fit.seconds.{structure,train,evaluate}
  fit.validation.{perplexity,low,high,annealed,floor,unigramPerplexity,documents,runs,seconds,trusted,doubt,estimator}
  survey.{accounts,reach} summary.{shares,correlations,mains} summary.own.{members,documents}
  tokenizing.{language,cleaning,needed,boilerplate} tokenizing.others.{language,stopWords} choice.options
  comparisons.{options,sweep,units,connections,coherence,diversity,seconds}
  comparisons.{validation,test,paperEstimate}.{perplexity,low,high,annealed,floor,unigramPerplexity,documents,runs,seconds,trusted,doubt,estimator}
  reruns.{after,nextId} reruns.runs.{topics,themes}
  coding.{vectors,pending} coding.codes.name coding.check.{answered,outgrown,size} coding.check.codebook.name
  coding.summary.{documents,uncoded,answered,texts} coding.summary.codes.{name,documents,texts,state,kappa}
  coding.summary.codes.accuracy.{estimate,low,high,sample,precision,recall,byMachine,byCoder,byBoth}
`;

/** These go in part, word by word. The markers that are planted in the documents show which. */
export const BY_WORD = `
  name foundNames fit.model.vocabulary comparisons.topics tokenizing.{stopWords,phrases,forms} corpus.documentIds
`;

/** Each is absent from a copy that lacks any of these parts. Without documents, it lacks all but notes. */
export const WITH_PARTS = {
  documents: `
    fit.heldOut shares.{offsets,lengths,units,values} posteriors.{documents,topics,codes,lengths}
    corpus.counts.{documents,words,offsets}
    coding.codes.{has,chances} coding.answers.{document,yes,no} coding.check.{answers,second}.{document,yes,no}
  `,
  titles: "corpus.titles",
  metadata: "corpus.metadata fileName",
  texts: `
    corpus.{texts,vocabulary} corpus.counts.{ids,values} tokenizing.columns choice.dropped
  `,
  notes: "annotations.note introduction",
  "notes texts": "mine.themes.seeds coding.codes.{seeds,forms,cues} coding.check.codebook.seeds",
  "texts titles": "validationSet corpus.{vectors,embeddings} coding.codes.quotations",
  "notes texts titles metadata": "log report",
};

/** No copy has these. */
export const NEVER = "coding.earlier";
