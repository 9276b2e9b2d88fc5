"""The kinds of assignment. Each package fits one analysis to the classroom."""
