version: "2"
run:
  build-tags: [conformance, integration, parity]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gochecknoinits, gocognit, gocritic, nilerr, revive, unconvert, unparam]
  settings:
    gocognit:
      min-complexity: 30
    depguard:
      rules:
        sdk:
          files: ["**/sdk/**", "**/plugins/**", "!$test"]
          deny:
            - {pkg: github.com/runnelhq/runnel/host, desc: imports run from host to builtin to sdk}
            - {pkg: github.com/runnelhq/runnel/builtin, desc: imports run from host to builtin to sdk}
        contract:
          files: ["**/sdk/*.go", "!$test"]
          allow: [$gostd, github.com/runnelhq/runnel/sdk/units]
        builtin:
          files: ["**/builtin/**", "!$test"]
          deny:
            - {pkg: github.com/runnelhq/runnel/host, desc: imports run from host to builtin to sdk}
        host:
          files: ["**/host/**", "!**/host/cmd/runnel/**", "!**/host/bench/*.go", "!$test"]
          deny:
            - {pkg: github.com/runnelhq/runnel/builtin, desc: only host/cmd/runnel and host/bench import builtin}
  exclusions:
    presets: [std-error-handling]
    rules:
      # NiFi's API documents the types that have its names.
      - {path: host/api/dto/, linters: [revive], text: "^exported: exported type"}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/runnelhq/runnel]
issues:
  max-same-issues: 0
