- args:
  - audit
  - deleted
  - --log=test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\ngood.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - context
  - published
  output: |
    Lane:        e2e-m2h7m/published
    Bundle:      sha256:789945a329ce59fb7b8d39a527103f2d0456b2c600892e033f3abe6a8d83c325, signature verified
    Overridden:  none
    Retrieved:   none
    Cited:       none
    Opened:      none
    Base:        96689752e5912ca2378dc9f481eca08c0d63a9da
    Style:       0 passages

    Standing text
      Constitution (read_directive "constitution" has the text):
      - Keep it small

      Record classes (look them up with search_directives):
      - ADR (1): a choice of stack or pattern; an operating constraint
      - PDR (0): feature scope, persona, pricing
      - CDR (0): a reusable team rule
      - ChDR (0): a revert or hotfix, a workaround, an abandoned change
      - Eval (0): an evaluation criterion

    Prompt
      # System

      ## Files in scope

      .adlc/init-options.json
      README.md
      docs/adlc/memory/ADR-001.md
      src/cart.js
      src/legacy/login.js
      team/context_modules/constitution.md

      # Required sign-offs

      - security must sign off a change to published.txt, reviewing.txt, publishing.txt, pushed.txt, issue-*.txt (rule repo1/require[0]).
      - lead must sign off a change to reviewing.txt (rule repo1/require[1]).

      # MCP tools

      - verify: Judge your change by the policy and run the checks, before you say that you are done
      - ask: Ask a person for a decision or a wider scope, which ends your run
      - style: Search the team's style guide and the linters' settings
      - recall: Search what earlier lanes learned, by words or paths
      - read_directive: Read one of the team's context modules, records or skills in full, or its constitution
      - adr_index: List the architecture decisions (ADRs)
      - pdr_index: List the product decisions (PDRs): feature scope, personas and pricing
      - chdr_index: List why things changed (ChDRs): reverts, hotfixes, workarounds and abandoned changes
      - cdr_index: List the team's context modules (CDRs): rules, personas and examples
      - search_directives: Search all of the team's modules, records and skills, by words, class and status
      - record_decision: Record a decision that you made or found as a draft for the team to confirm

    Tools
      verify             Judge your change by the policy and run the checks, before you say that you are done.
      ask                Ask a person for a decision or a wider scope, which ends your run.
      style              Search the team's style guide and the linters' settings. Ask in plain words, such as "error handling for HTTP clients".
      recall             Search what earlier lanes learned, by words or paths. It finds accepted patterns, rejected approaches, corrections and vocabulary.
      read_directive     Read one of the team's context modules, records or skills in full, or its constitution.
      adr_index          List the architecture decisions (ADRs). Look here before you choose a stack or a pattern.
      pdr_index          List the product decisions (PDRs): feature scope, personas and pricing.
      chdr_index         List why things changed (ChDRs): reverts, hotfixes, workarounds and abandoned changes.
      cdr_index          List the team's context modules (CDRs): rules, personas and examples.
      search_directives  Search all of the team's modules, records and skills, by words, class and status.
      record_decision    Record a decision that you made or found as a draft for the team to confirm. The draft travels with your change, whatever its scope.
- args:
  - diff
  - blocked
  output: |
    diff --git a/blocked.txt b/blocked.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/blocked.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - bypassed
  output: |
    diff --git a/bypassed.txt b/bypassed.txt
    new file mode 100644
    index 0000000..8aab0ca
    --- /dev/null
    +++ b/bypassed.txt
    @@ -0,0 +1,2 @@
    +change 1
    +change 2
    diff --git a/untidy b/untidy
    new file mode 100644
    index 0000000..e69de29
- args:
  - diff
  - committee
  output: |
    diff --git a/done.txt b/done.txt
    new file mode 100644
    index 0000000..19f86f4
    --- /dev/null
    +++ b/done.txt
    @@ -0,0 +1 @@
    +done
- args:
  - diff
  - external
  output: |
    diff --git a/external.txt b/external.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/external.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - failed
  output: |
    diff --git a/src/legacy/login.js b/src/legacy/login.js
    index 3367afd..7663aa7 100644
    --- a/src/legacy/login.js
    +++ b/src/legacy/login.js
    @@ -1 +1 @@
    -old
    +edited
- args:
  - diff
  - issue-12-0b7d92bd21
  output: |
    diff --git a/issue-12-0b7d92bd21.txt b/issue-12-0b7d92bd21.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/issue-12-0b7d92bd21.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - published
  output: |
    diff --git a/published.txt b/published.txt
    new file mode 100644
    index 0000000..8877d31
    --- /dev/null
    +++ b/published.txt
    @@ -0,0 +1,3 @@
    +change 1
    +change 1
    +change 2
- args:
  - diff
  - publishing
  output: |
    diff --git a/publishing.txt b/publishing.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/publishing.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - pushed
  output: |
    diff --git a/pushed.txt b/pushed.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/pushed.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - reviewing
  output: |
    diff --git a/reviewing.txt b/reviewing.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/reviewing.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - diff
  - verifying
  output: |
    diff --git a/verifying.txt b/verifying.txt
    new file mode 100644
    index 0000000..70885e4
    --- /dev/null
    +++ b/verifying.txt
    @@ -0,0 +1 @@
    +change 1
- args:
  - logs
  - blocked
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    blocked: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - blocked
  - --attempt=1
  - --report
  output: |-
    I wrote blocked.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - bypassed
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    bypassed: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - bypassed
  - --attempt=1
  - --report
  output: |-
    I wrote bypassed.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - bypassed
  - --attempt=2
  output: |
    set up
    [lanekeeper] setup exited with status 0
    bypassed: change, attempt 2

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - bypassed
  - --attempt=2
  - --report
  output: |-
    I wrote bypassed.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - bypassed
  - --check=lint
  - --base
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 100ms
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 0s
    [lanekeeper] lint exited with status 0 after 0s
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-10-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 1 after 0s
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-10-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] policy allows the change to 2 files
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 1 after 100ms
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] policy allows the change to 2 files
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-6-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 1 after 0s
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-6-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] policy allows the change to 2 files
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-8-layers
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-8-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] policy allows the change to 2 files
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-8-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-8-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 2 files
- args:
  - logs
  - bypassed
  - --evidence=bypassed-4f8e4d03-8-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\nbypassed.txt\ndocs\nsrc\nteam\nuntidy\n[lanekeeper]
    it exited with status 0 after 0s\n"
- args:
  - logs
  - committee
  - --attempt=1
  output: |2

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-3-policy
  output: |
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] lead must sign off: rule repo2/require[0] applies to every change, such as done.txt
    [lanekeeper] security must sign off: rule repo2/require[1] applies to every change, such as done.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-3-test
  output: |
    $ true
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-4-review.safety
  output: |
    reading

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - committee
  - --evidence=committee-e20775c3-4-signoff.security
  output: |
    reading

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - committee
  - --review=safety
  output: |
    reading

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - external
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    external: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - external
  - --attempt=1
  - --report
  output: |-
    I wrote external.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 200ms
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices applies: the lane's scenario is hardware
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - external
  - --evidence=external-bfd04a22-3-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\nexternal.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - failed
  - --evidence=failed-b509b7f9-3-policy
  output: |
    POLICY_DENIED rule everywhere/frozen: src/legacy/login.js: changes a file at a forbidden path. Frozen until the migration ends.
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] policy found 1 violation
- args:
  - logs
  - issue-12-0b7d92bd21
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    issue-12-0b7d92bd21: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - issue-12-0b7d92bd21
  - --attempt=1
  - --report
  output: |-
    I wrote issue-12-0b7d92bd21.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 300ms
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 200ms
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] security must sign off: rule repo1/require[0] applies to issue-12-0b7d92bd21.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - issue-12-0b7d92bd21
  - --evidence=issue-12-0b7d92bd21-7401a247-3-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\nissue-12-0b7d92bd21.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - planning
  - --evidence=planning-6db8d624-2-plan.valid
  output: |
    {"summary": "Split the cart.", "scenario": "structural", "risk": "Low", "acceptance": ["Totals stay the same."], "scope": ["**"]}
- args:
  - logs
  - planning
  - --plan
  output: |
    set up
    [lanekeeper] setup exited with status 0
    planning: plan, attempt 0

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - published
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    published: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - published
  - --attempt=1
  - --report
  output: |-
    I wrote published.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - published
  - --attempt=2
  output: |
    set up
    [lanekeeper] setup exited with status 0
    published: change, attempt 2

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - published
  - --attempt=2
  - --report
  output: |-
    I wrote published.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] security must sign off: rule repo1/require[0] applies to published.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - published
  - --evidence=published-cca39e87-4-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\npublished.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - published
  - --evidence=published-cca39e87-7-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 0s
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - published
  - --evidence=published-cca39e87-7-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] security must sign off: rule repo1/require[0] applies to published.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - published
  - --evidence=published-cca39e87-7-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - published
  - --evidence=published-cca39e87-7-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - published
  - --evidence=published-cca39e87-7-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\npublished.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 0s\n"
- args:
  - logs
  - publishing
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    publishing: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - publishing
  - --attempt=1
  - --report
  output: |-
    I wrote publishing.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 400ms
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] security must sign off: rule repo1/require[0] applies to publishing.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - publishing
  - --evidence=publishing-a5f9894d-3-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\npublishing.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - pushed
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    pushed: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - pushed
  - --attempt=1
  - --report
  output: |-
    I wrote pushed.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 300ms
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 300ms
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices is skipped: only scenario hardware asks for it, and the lane's scenario is ordinary; nothing in the change escalates to it
    [lanekeeper] security must sign off: rule repo1/require[0] applies to pushed.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - pushed
  - --evidence=pushed-c81d143c-3-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\npushed.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - reviewing
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    reviewing: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - reviewing
  - --attempt=1
  - --report
  output: |-
    I wrote reviewing.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-layers
  output: |
    $ sh -euc echo layered
    layered
    [lanekeeper] it exited with status 0 after 0s
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-lint
  output: |
    $ sh -euc echo "set up"
    set up
    [lanekeeper] it exited with status 0 after 600ms
    $ sh -euc echo linting; test ! -e untidy
    linting
    [lanekeeper] it exited with status 0 after 100ms
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-policy
  output: |
    [lanekeeper] check lint applies: the contract asks for it on every change
    [lanekeeper] check layers applies: the contract asks for it on every change
    [lanekeeper] check test applies: the contract asks for it on every change
    [lanekeeper] check devices applies: the lane's scenario is hardware
    [lanekeeper] lead must sign off: rule repo1/require[1] applies to reviewing.txt
    [lanekeeper] security must sign off: rule repo1/require[0] applies to reviewing.txt
    [lanekeeper] policy allows the change to 1 file
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-scan.report
  output: |
    [lanekeeper] scan/report found nothing in the report and the commit message
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-scan.security
  output: |
    [lanekeeper] scan/security found nothing in what was added to 1 file
- args:
  - logs
  - reviewing
  - --evidence=reviewing-b6bdc61b-3-test
  output: "$ sh -euc ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil
    [ -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
    ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi\nREADME.md\ndocs\nreviewing.txt\nsrc\nteam\n[lanekeeper]
    it exited with status 0 after 100ms\n"
- args:
  - logs
  - verifying
  - --attempt=1
  output: |
    set up
    [lanekeeper] setup exited with status 0
    verifying: change, attempt 1

    [lanekeeper] the agent exited with status 0
- args:
  - logs
  - verifying
  - --attempt=1
  - --report
  output: |-
    I wrote verifying.txt.


    _Scope: 0 CDRs · 1 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._
- args:
  - memory
  - list
  - --output=json
  output: |
    [
      {
        "id": "mem-3f0f8eb5af",
        "kind": "accepted",
        "text": "Keep people signed in. A basket means the cart of a guest.",
        "lane": "published",
        "paths": [
          "published.txt"
        ],
        "day": "2027-01-02"
      },
      {
        "id": "mem-98ae9f2031",
        "kind": "accepted",
        "text": "Make the change.",
        "lane": "bypassed",
        "paths": [
          "bypassed.txt",
          "untidy"
        ],
        "day": "2027-01-02"
      },
      {
        "id": "mem-b0bb65b027",
        "kind": "vocabulary",
        "text": "A basket means the cart of a guest.",
        "lane": "published",
        "day": "2027-01-02"
      },
      {
        "id": "mem-c1cc7424e1",
        "kind": "corrected",
        "text": "Q (an agent's words, unchecked): Which port is free?\nA: Take port 8443.\nTask: Keep people signed in. A basket means the cart of a guest.",
        "lane": "published",
        "paths": [
          "published.txt"
        ],
        "day": "2027-01-02"
      },
      {
        "id": "mem-f1a8aa5318",
        "kind": "rejected",
        "text": "Never keep sessions in cookies; use the server-side store.\nTask: Keep people signed in. A basket means the cart of a guest.",
        "lane": "published",
        "paths": [
          "published.txt"
        ],
        "day": "2027-01-02"
      }
    ]
