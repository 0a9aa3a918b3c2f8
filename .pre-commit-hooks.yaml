- id: robotsmith-lint
  name: Lint robots.txt
  description: Finds mistakes in each robots.txt, in syntax and in meaning.
  language: golang
  entry: robotsmith lint
  files: (^|/)robots\.txt$

- id: robotsmith-generated
  name: Check that robots.txt matches its policy
  description: Fails if the file is out of date. Set args if your files have other names.
  language: golang
  entry: robotsmith generate --check
  args: [robots.yaml, -o, public/robots.txt]
  files: (^|/)robots\.(txt|ya?ml)$
  pass_filenames: false
