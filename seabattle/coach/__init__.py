"""Getting better: the hint, the review, training, statistics, the replay's page, the benchmark."""
