"""Tables with a source column, as documents."""
