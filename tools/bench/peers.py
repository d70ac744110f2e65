"""Runs one of the peers that are Python packages, on one thread. Reads a job as JSON, and prints JSON."""

import json
import os
import sys
import time

for variable in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"):
    os.environ[f"{variable}_NUM_THREADS"] = "1"

import numpy as np


def bertopic(texts: list[str], asked: list[list[str]], seed: int) -> dict:
    """Its defaults and an English stop list. Every asked text goes to the topic nearest its embedding."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from sklearn.feature_extraction.text import CountVectorizer

    np.random.seed(seed)
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    model = BERTopic(embedding_model=encoder, vectorizer_model=CountVectorizer(stop_words="english"))
    start = time.process_time()
    model.fit(texts)
    seconds = time.process_time() - start
    ids = sorted(model.get_topics())
    kept = [place for place, topic in enumerate(ids) if topic >= 0]
    centres = model.topic_embeddings_[kept]
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    mains = [(encoder.encode(some) @ centres.T).argmax(axis=1) for some in asked]
    return {
        "seconds": seconds,
        "words": [[word for word, _ in model.get_topic(ids[place])] for place in kept],
        "shares": [np.eye(len(kept))[main].tolist() for main in mains],
    }


def nmf(documents: list[list[int]], asked: list[list[list[int]]], topics: int, seed: int) -> dict:
    """scikit-learn's, on TF-IDF. Documents and words are places in a vocabulary."""
    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfVectorizer

    weigher = TfidfVectorizer(analyzer=list)
    model = NMF(topics, random_state=seed).fit(weigher.fit_transform(documents))
    places = weigher.get_feature_names_out()
    loads = [model.transform(weigher.transform(some)) for some in asked]
    return {
        "words": [[int(places[k]) for k in np.argsort(-row)[:10]] for row in model.components_],
        "shares": [[(row / row.sum()).tolist() if row.any() else None for row in some] for some in loads],
    }


def tomotopy(documents: list[list[int]], words: int, topics: int, iterations: int, alpha: float) -> dict:
    """LDA, which optimises its priors every five iterations from the start."""
    from tomotopy import LDAModel

    model = LDAModel(k=topics, alpha=alpha, seed=1)
    model.optim_interval = 5
    for tokens in documents:
        model.add_doc([str(token) for token in tokens])
    start = time.process_time()
    model.train(iterations, workers=1)
    seconds = time.process_time() - start
    weights = np.full((words, topics), model.eta)
    used = [int(word) for word in model.used_vocabs]
    for topic in range(topics):
        weights[used, topic] = model.get_topic_word_dist(topic, normalize=False)
    return {"seconds": seconds, "model": {"weights": weights.tolist(), "alpha": model.alpha.tolist()}}


with open(sys.argv[2], encoding="utf-8") as job:
    peer = {"bertopic": bertopic, "nmf": nmf, "tomotopy": tomotopy}[sys.argv[1]]
    print(json.dumps(peer(**json.load(job))))
