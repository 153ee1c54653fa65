version: "2"

run:
  relative-path-mode: gomod
  allow-parallel-runners: true
  build-tags: [proof]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, forbidigo, lll]

  settings:
    lll:
      line-length: 120
      tab-width: 4

    staticcheck:
      # Unreal's names keep their spelling (ST1003), an error may be a sentence
      # for a learner (ST1005), and naming the embedded base is Super:: (QF1008).
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]

    # The engine is deterministic: time and randomness are handed in.
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTicker|NewTimer)$
          msg: the engine reads no clock; time is handed in
        - pattern: ^rand\.(Int.*|Uint.*|Float.*|NormFloat64|ExpFloat64|N|Perm|Shuffle|Seed|Read|Reader|Text|Prime)$
          msg: the engine has no global randomness; a source is handed in

    # The import order, lowest row first. A package imports only from rows below
    # its own, and the engine uses nothing else but the standard library.
    depguard:
      rules:
        internal:
          list-mode: strict
          files: ["${base-path}/ue/internal/**", "!**/ue/internal/{irisview,payload,replay,seam}/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
        core:
          list-mode: strict
          files: ["${base-path}/ue/core/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
        formats:
          list-mode: strict
          files:
            - "${base-path}/ue/wire/**"
            - "${base-path}/ue/trace/**"
            - "${base-path}/ue/internal/payload/**"
            - "${base-path}/ue/internal/replay/**"
            - "!$test"
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
        parts:
          list-mode: strict
          files: ["${base-path}/ue/object/**", "${base-path}/ue/handler/**", "${base-path}/ue/socket/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
            - github.com/replbook/replbook/ue/wire
            - github.com/replbook/replbook/ue/trace
        seam:
          list-mode: strict
          files: ["${base-path}/ue/internal/seam/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
            - github.com/replbook/replbook/ue/trace
            - github.com/replbook/replbook/ue/object
        engine:
          list-mode: strict
          files: ["${base-path}/ue/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
            - github.com/replbook/replbook/ue/wire
            - github.com/replbook/replbook/ue/trace
            - github.com/replbook/replbook/ue/object
            - github.com/replbook/replbook/ue/handler
            - github.com/replbook/replbook/ue/socket
        extensions:
          list-mode: strict
          files:
            - "${base-path}/ue/character/**"
            - "${base-path}/ue/beacon/**"
            - "${base-path}/ue/iris/**"
            - "${base-path}/ue/internal/irisview/**"
            - "${base-path}/ue/demo/**"
            - "!$test"
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
            - github.com/replbook/replbook/ue/wire
            - github.com/replbook/replbook/ue/trace
            - github.com/replbook/replbook/ue/object
            - github.com/replbook/replbook/ue/handler
            - github.com/replbook/replbook/ue/socket
            - github.com/replbook/replbook/ue$
        games:
          list-mode: strict
          files: ["${base-path}/ue/sim/**", "${base-path}/ue/shooter/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/ue/internal
            - github.com/replbook/replbook/ue/core
            - github.com/replbook/replbook/ue/wire
            - github.com/replbook/replbook/ue/trace
            - github.com/replbook/replbook/ue/object
            - github.com/replbook/replbook/ue/handler
            - github.com/replbook/replbook/ue/socket
            - github.com/replbook/replbook/ue$
            - github.com/replbook/replbook/ue/character
            - github.com/replbook/replbook/ue/beacon
            - github.com/replbook/replbook/ue/demo
        console:
          list-mode: lax
          files: ["${base-path}/ue/console/**", "!$test"]
          deny:
            - pkg: github.com/replbook/replbook$
              desc: source text is handed to the console
            - pkg: github.com/replbook/replbook/walkthroughs
              desc: lessons are handed to the console
            - pkg: github.com/chzyer/readline
              desc: the console also runs in the browser
            - pkg: github.com/replbook/replbook/internal/prompt
              desc: the terminal is built on the console
            - pkg: github.com/replbook/replbook/ue/terminal
              desc: the terminal is built on the console
        terminal:
          list-mode: strict
          files: ["${base-path}/ue/terminal/**", "!$test"]
          allow:
            - $gostd
            - github.com/replbook/replbook/internal/prompt
            - github.com/replbook/replbook/ue/console
        walkthroughs:
          list-mode: lax
          files: ["${base-path}/walkthroughs/**", "!$test"]
          deny:
            - pkg: github.com/replbook/replbook$
              desc: the embedded tree stays out of the WebAssembly build

  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^ue/
      - linters: [forbidigo]
        path: _test\.go$
      # A struct tag cannot be split.
      - linters: [lll]
        source: '^\t\) `ue:"[^`]*"`$'
