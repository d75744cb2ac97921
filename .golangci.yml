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
