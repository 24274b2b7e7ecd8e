printf "W\nW\n" > "$6"
