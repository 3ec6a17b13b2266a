- id: racevet
  name: racevet
  description: Finds logic races in Go services.
  language: golang
  entry: racevet
  args: [./...]
  pass_filenames: false
  require_serial: true
  # A file filter would miss a commit that only deletes a migration.
  always_run: true
