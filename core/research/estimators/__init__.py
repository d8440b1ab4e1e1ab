"""Training quality estimators, predicting with them and evaluating them."""
