echo "No solution" > "$6"
