echo '{"winner": "vikings", "log": [{"vikings": [14], "saxons": [18]}]}'
