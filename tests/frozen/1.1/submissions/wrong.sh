echo vikings
