hrd "$@"
