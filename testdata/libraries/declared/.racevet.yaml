functions:
  - {name: racevet.test/declared.Platform.With, role: lock}
  - {name: racevet.test/declared.Platform.Hold, role: lock}
  - {name: racevet.test/declared.Platform.Enter, role: lock}
  - {name: racevet.test/declared.Platform.Leave, role: unlock}
  - {name: racevet.test/declared.Platform.Atomically, role: transaction}
  - {name: racevet.test/declared.Platform.Put, role: write, table: lamps}
  - {name: racevet.test/declared.Platform.Whenever, role: listener}
