version: "2"
linters:
  default: standard
  enable: [gocritic, misspell, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [os.RemoveAll, fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: error-naming
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unused-parameter
        - name: var-naming
  exclusions:
    rules:
      # These record a diagnostic, and return it only so that more can be said of it.
      - linters: [errcheck]
        text: '\.?(With(Note|Fix)|Addf|BlameData|bad|fault|faultAt|disorder|skipped|requireFault|Expect)` is not checked'
      - linters: [errcheck]
        source: 'With(Note|Fix)\(|Addf\('
      # A deferred Close is of something that was only read. What is written is closed by hand, and checked.
      - linters: [errcheck]
        source: 'defer \w+\.Close\(\)'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
