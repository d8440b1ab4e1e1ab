"""Human judgements: scores, rankings, errors and judges."""
