read line; case $line in *\"M\"*) echo saxons;; *) echo vikings;; esac
