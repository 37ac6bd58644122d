"""The words that the features share: the catalogue, boards, the move log and tables."""
