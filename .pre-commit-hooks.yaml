- id: racevet
  name: racevet
  description: Finds logic races in Go services.
  language: golang
  entry: racevet
  args: [./...]
  pass_filenames: false
  require_serial: true
  # Every release reads these names. Those before 3.2, such as Debian 12's, refuse "pre-commit".
  stages: [commit, merge-commit, push, manual]
  # A file filter would miss a commit that only deletes a migration.
  always_run: true
