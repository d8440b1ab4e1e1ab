"""The panels beside and under the grid."""
