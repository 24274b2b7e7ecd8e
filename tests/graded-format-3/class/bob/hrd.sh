cat answer.txt > "$6"
