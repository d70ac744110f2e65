# Trains WarpLDA once, writes its counts of each word in each topic, and prints the seconds it took.
# Arguments: documents (a line of word numbers each), output, words, topics, iterations, alpha, beta.
arguments <- commandArgs(trailingOnly = TRUE)
given <- as.list(as.numeric(arguments[-(1:2)]))
names(given) <- c("words", "topics", "iterations", "alpha", "beta")

documents <- lapply(strsplit(readLines(arguments[1]), " "), as.integer)
counts <- Matrix::sparseMatrix(
  i = rep(seq_along(documents), lengths(documents)),
  j = unlist(documents) + 1,
  x = 1,
  dims = c(length(documents), given$words),
  dimnames = list(NULL, seq_len(given$words)),
  repr = "R"
)

# fit_transform goes on to infer the documents' topics, for as many iterations again.
TrainingAlone <- R6::R6Class(
  inherit = text2vec::LDA,
  private = list(transform_internal = function(...) matrix(0))
)
set.seed(1)
model <- TrainingAlone$new(given$topics, given$alpha, given$beta)
timing <- system.time(
  model$fit_transform(counts, given$iterations, n_check_convergence = given$iterations + 1)
)
write(model$components, arguments[2], ncolumns = given$topics)
cat(timing[["elapsed"]])
