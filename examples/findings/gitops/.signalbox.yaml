# This file makes the folder the top of a repository.
version: 1
