# What other programs rely on, with "!" on what they must give. See docs/contributing.md.
library:
  values: { connect }
  types:
    BrowserShot:
      data:
      format: { =png, =jpeg }
      width:
      height:
    BrowserSession:
      id:
      automationEndpoint:
      liveViewEndpoint:
      click: &click.1
        argument 1!:
          x!:
          y!:
          button: { =left, =middle, =right }
          clicks:
      type: { argument 1! }
      press:
        argument 1!: { key!, times }
      screenshot:
      handControlTo:
        argument 1!: { =agent, =person }
      stop:
    connect: { argument 1 }
    ConnectOptions: { name }
    Wheelhouse:
      openSession: { argument 1! }
      runGoal: { argument 1! }
      runRoutine: { argument 1!, argument 2 }
      registerAction: { argument 1! }
      close:
    WheelhouseError:
      kind: { =usage, =unavailable, =failed }
    Action: { type! }
    BrowserOptions:
      login:
      approve: { =ask, =step, =all }
      allowOrigins:
      allowFiles:
      browser:
        kind: { =hidden, =window, =attached }
        cdpUrl:
    SessionOptions:
      login:
      approve: { =ask, =step, =all }
      allowOrigins:
      allowFiles:
      browser:
        kind: { =hidden, =window, =attached }
        cdpUrl:
      url!:
      idleMs:
    Page:
      observe:
      act: { argument 1! }
    Activity:
      id:
      liveViewEndpoint:
      events:
      ended:
      answerApproval: { argument 1!, argument 2! }
      handControlTo:
        argument 1!: { =agent, =person }
      stop:
    Session:
      id:
      automationEndpoint:
      liveViewEndpoint:
      click: *click.1
      type: { argument 1! }
      press:
        argument 1!: { key!, times }
      screenshot:
      handControlTo:
        argument 1!: { =agent, =person }
      stop:
      observe:
      act: { argument 1! }
      events:
      ended:
      answerApproval: { argument 1!, argument 2! }
      openAutomationEndpoint:
    Run:
    DeciderOptions:
      decider: &decider.1
        kind: { =endpoint, =model }
        baseUrl:
        model:
          provider: { =anthropic, =openai, =google, =openai-compatible, =local }
          name:
          baseUrl:
      apiKey:
      vision: { =always, =auto, =off }
      maxSteps:
      maxMinutes:
      maxCostUsd:
      atLimit: { =fail, =ask }
    RunOptions:
      login:
      approve: { =ask, =step, =all }
      allowOrigins:
      allowFiles:
      browser:
        kind: { =hidden, =window, =attached }
        cdpUrl:
      decider: *decider.1
      apiKey:
      vision: { =always, =auto, =off }
      maxSteps:
      maxMinutes:
      maxCostUsd:
      atLimit: { =fail, =ask }
      rehearse:
    GoalOptions:
      login:
      approve: { =ask, =step, =all }
      allowOrigins:
      allowFiles:
      browser:
        kind: { =hidden, =window, =attached }
        cdpUrl:
      decider: *decider.1
      apiKey:
      vision: { =always, =auto, =off }
      maxSteps:
      maxMinutes:
      maxCostUsd:
      atLimit: { =fail, =ask }
      rehearse:
      goal!:
      url!:
      resultSchema:
    RoutineOptions:
      login:
      approve: { =ask, =step, =all }
      allowOrigins:
      allowFiles:
      browser:
        kind: { =hidden, =window, =attached }
        cdpUrl:
      decider: *decider.1
      apiKey:
      vision: { =always, =auto, =off }
      maxSteps:
      maxMinutes:
      maxCostUsd:
      atLimit: { =fail, =ask }
      rehearse:
      values:
      environment:
      version:
      url:
      heals:
    SentValue: { label, value }
    Write:
      step:
      sentence:
      method:
      url:
      values:
      status:
      outcome: { =accepted, =refused, =unknown, =not_sent }
      reason:
    Ending:
      status: { =succeeded, =failed, =stopped }
      verified:
      result:
      error:
      usage: { modelCalls, inputTokens, cachedTokens, outputTokens, costUsd }
      downloads:
      writes:
      rows:
    RunEvent:
      event: { =started, =step, =needs_person, =notice, =needs_approval, =driver, =finished }
      runId:
      liveViewEndpoint:
      step:
      action:
      ok:
      reasoning:
      progress:
      sentence:
      report:
      reason:
      text:
      approvalId:
      values:
      driver: { =agent, =person }
    FieldsSchema:
    ActionContext:
      page:
      target: { ref, role, name }
      url:
      signal:
    CustomAction:
      name!:
      description!:
      fields:
      target: { =required, =optional, =none }
      consequential:
      handler!: { argument 1!, argument 2! }
command line:
  --version: { alone, -V }
  app: { argument 1 }
  run:
    --goal!: { with a value }
    --url!: { with a value }
    --decider: { with a value }
    --model: { with a value }
    --base-url: { with a value }
    --vision: { =always, =auto, =off }
    --approve: { =ask, =step, =all }
    --rehearse: { alone }
    --max-steps: { with a value }
    --max-minutes: { with a value }
    --max-cost: { with a value }
    --at-limit: { =fail, =ask }
    --allow-origin: { with a value }
    --allow-file: { with a value }
    --login: { with a value }
    --window: { alone }
    --my-browser: { alone }
    --cdp: { with a value }
    --automation: { alone }
    --csv: { with a value }
    --json: { alone }
    --result-schema: { with a value }
    --keep-open: { with a value, alone }
  runs:
    list:
      --json: { alone }
    view:
      argument 1!:
      --json: { alone }
    report:
      argument 1!:
      --out: { with a value }
    stop: { argument 1! }
    follow-up:
      argument 1!:
      --automation: { alone }
      --csv: { with a value }
      --json: { alone }
      --goal!: { with a value }
    resume:
      argument 1!:
      --csv: { with a value }
      --json: { alone }
  routine:
    save:
      argument 1!:
      --name!: { with a value }
      --param: { with a value }
      --suggest: { alone }
      --model: { with a value }
      --base-url: { with a value }
      --yes: { alone }
      --accept-shortfalls: { alone }
      --json: { alone }
    run:
      argument 1!:
      --param: { with a value }
      --environment: { with a value }
      --at-version: { with a value }
      --url: { with a value }
      --decider: { with a value }
      --model: { with a value }
      --base-url: { with a value }
      --vision: { =always, =auto, =off }
      --approve: { =ask, =step, =all }
      --rehearse: { alone }
      --max-steps: { with a value }
      --max-minutes: { with a value }
      --max-cost: { with a value }
      --at-limit: { =fail, =ask }
      --allow-origin: { with a value }
      --allow-file: { with a value }
      --login: { with a value }
      --window: { alone }
      --my-browser: { alone }
      --cdp: { with a value }
      --automation: { alone }
      --csv: { with a value }
      --json: { alone }
    accept: { argument 1! }
    list:
      --json: { alone }
    show:
      argument 1!:
      --at-version: { with a value }
      --json: { alone }
    rename: { argument 1!, argument 2! }
    roll-back: { argument 1!, argument 2! }
    memory:
      argument 1!:
      --json: { alone }
    done:
      argument 1!:
      --item: { with a value }
      --environment: { with a value }
    forget:
      argument 1!:
      --item: { with a value }
      --environment: { with a value }
      --yes: { alone }
    delete:
      argument 1!:
      --yes: { alone }
    export:
      argument 1!:
      --format: { =routine, =playwright }
      --at-version: { with a value }
      --out: { with a value }
    import:
      argument 1!:
      --name: { with a value }
      --json: { alone }
    update:
      argument 1!:
      argument 2!:
      --json: { alone }
    batch:
      argument 1!:
      argument 2:
      --column: { with a value }
      --sheet: { with a value }
      --encoding: { with a value }
      --date-order: { =dmy, =mdy }
      --allow-empty: { alone }
      --skip-problems: { alone }
      --skip-rows: { with a value }
      --preview: { alone }
      --resume: { alone }
      --retry-failed: { alone }
      --restart: { alone }
      --again: { with a value }
      --rows-at-once: { with a value }
      --out: { with a value }
      --param: { with a value }
      --environment: { with a value }
      --at-version: { with a value }
      --url: { with a value }
      --decider: { with a value }
      --model: { with a value }
      --base-url: { with a value }
      --vision: { =always, =auto, =off }
      --approve: { =ask, =step, =all }
      --rehearse: { alone }
      --max-steps: { with a value }
      --max-minutes: { with a value }
      --max-cost: { with a value }
      --at-limit: { =fail, =ask }
      --allow-origin: { with a value }
      --allow-file: { with a value }
      --login: { with a value }
      --window: { alone }
      --my-browser: { alone }
      --cdp: { with a value }
      --json: { alone }
  batch:
    list:
      argument 1!:
      --json: { alone }
    results:
      argument 1!:
      --out!: { with a value }
    correct:
      argument 1!:
      argument 2!:
      --param: { with a value }
      --at-version: { with a value }
      --json: { alone }
    stop: { argument 1! }
    delete: { argument 1! }
  schedule:
    add:
      argument 1!:
      argument 2!:
      --time-zone: { with a value }
      --param: { with a value }
      --environment: { with a value }
      --login: { with a value }
      --approve: { =ask, =step, =all }
      --heal: { alone }
      --missed: { =run, =skip }
      --wait-minutes: { with a value }
      --json: { alone }
    change:
      argument 1!:
      argument 2:
      --time-zone: { with a value }
      --param: { with a value }
      --environment: { with a value }
      --login: { with a value }
      --approve: { =ask, =step, =all }
      --heal: { alone }
      --missed: { =run, =skip }
      --wait-minutes: { with a value }
      --json: { alone }
      --no-heal: { alone }
    preview:
      argument 1!:
      --time-zone: { with a value }
      --json: { alone }
    list:
      argument 1:
      --json: { alone }
    pause: { argument 1! }
    resume: { argument 1! }
    run: { argument 1! }
    remove: { argument 1! }
  trigger:
    add:
      argument 1!:
      --address: { alone }
      --when: { with a value }
      --folder: { with a value }
      --pattern: { with a value }
      --input: { with a value }
      --batch: { alone }
      --existing: { alone }
      --quiet-seconds: { with a value }
      --column: { with a value }
      --sheet: { with a value }
      --encoding: { with a value }
      --date-order: { =dmy, =mdy }
      --allow-empty: { alone }
      --skip-problems: { alone }
      --time-zone: { with a value }
      --param: { with a value }
      --environment: { with a value }
      --login: { with a value }
      --approve: { =ask, =step, =all }
      --heal: { alone }
      --missed: { =run, =skip }
      --wait-minutes: { with a value }
      --json: { alone }
    change:
      argument 1!:
      --when: { with a value }
      --folder: { with a value }
      --pattern: { with a value }
      --input: { with a value }
      --batch: { alone }
      --existing: { alone }
      --quiet-seconds: { with a value }
      --column: { with a value }
      --sheet: { with a value }
      --encoding: { with a value }
      --date-order: { =dmy, =mdy }
      --allow-empty: { alone }
      --skip-problems: { alone }
      --time-zone: { with a value }
      --param: { with a value }
      --environment: { with a value }
      --login: { with a value }
      --approve: { =ask, =step, =all }
      --heal: { alone }
      --missed: { =run, =skip }
      --wait-minutes: { with a value }
      --json: { alone }
      --no-heal: { alone }
    list:
      argument 1:
      --json: { alone }
    pause: { argument 1! }
    resume: { argument 1! }
    run: { argument 1! }
    remove: { argument 1! }
    retry: { argument 1!, argument 2! }
    dismiss: { argument 1!, argument 2! }
    token:
      argument 1!:
      --json: { alone }
  alert:
    add:
      argument 1!:
      --webhook: { with a value }
      --format: { =json, =slack, =teams, =discord }
      --email: { with a value }
      --smtp: { with a value }
      --from: { with a value }
      --username: { with a value }
      --encryption: { =auto, =tls, =none }
      --attach: { alone }
      --ntfy: { with a value }
      --topic: { with a value }
      --token: { alone }
      --answers: { alone }
      --answer-minutes: { with a value }
      --json: { alone }
    list:
      --json: { alone }
    test: { argument 1! }
    remove: { argument 1! }
  environment:
    set: { argument 1!, argument 2! }
    list:
      --json: { alone }
    remove:
      argument 1!:
      --yes: { alone }
  account:
    list:
      --json: { alone }
    show:
      argument 1!:
      --json: { alone }
    add:
      argument 1!:
      --origin!: { with a value }
    change:
      argument 1!:
      --origin: { with a value }
    import:
      argument 1!:
      --rows: { with a value }
      --all: { alone }
      --json: { alone }
    sign-in:
      argument 1!:
      --url: { with a value }
    add-address: { argument 1!, argument 2! }
    swap-passwords: { argument 1! }
    rename: { argument 1!, argument 2! }
    terms: &terms.1
      argument 1!:
      --approve: { =ask, =step, =all }
      --scripts: { alone }
      --no-scripts: { alone }
      --json: { alone }
    forget:
      argument 1!:
      --yes: { alone }
    remove:
      argument 1!:
      --yes: { alone }
  credential:
    add:
      argument 1!:
      --origin!: { with a value }
    change:
      argument 1!:
      --origin: { with a value }
    import:
      argument 1!:
      --rows: { with a value }
      --all: { alone }
      --json: { alone }
    list:
      --json: { alone }
    username: { argument 1! }
    remove:
      argument 1!:
      --yes: { alone }
  login:
    list:
      --json: { alone }
    terms: *terms.1
    forget:
      argument 1!:
      --yes: { alone }
  model:
    download:
      argument 1:
      --yes: { alone }
  doctor:
    --report: { alone }
    --json: { alone }
  backup:
    argument 1:
    --no-passphrase: { alone }
  restore:
    argument 1:
    --status: { alone }
    --cancel: { alone }
  serve:
    --port: { with a value }
    --json: { alone }
    --queue: { with a value }
    --model: { with a value }
    --base-url: { with a value }
    --decider: { with a value }
    --host: { with a value }
    --host-name: { with a value }
    --peer-url: { with a value }
    --lease-ms: { with a value }
    --keep-days: { with a value }
  worker:
  token:
    add:
      argument 1!:
      --queue!: { with a value }
      --role: { =worker, =monitor, =operator }
      --json: { alone }
    list:
      --queue!: { with a value }
      --json: { alone }
    revoke:
      argument 1!:
      --queue!: { with a value }
  mcp:
    --tools: { =default, =all }
  session-start:
  session-act:
  session-end:
shell:
  once:
    url!: { string }
    viewport: { =desktop, =mobile }
    timeout-ms: { string }
    login: { string }
    approve: { =ask, =step, =all }
    allow-origin:
      "[]": { string }
    allow-file:
      "[]": { string }
  session-start:
    url!: { string }
    viewport: { =desktop, =mobile }
    timeout-ms: { string }
    login: { string }
    approve: { =ask, =step, =all }
    allow-origin:
      "[]": { string }
    allow-file:
      "[]": { string }
    name!: { string }
    session-dir: { string }
    log: { string }
    idle-ttl-ms: { string }
  session-act:
    name!: { string }
    session-dir: { string }
    attempt!: { string }
    timeout-ms: { string }
  session-end:
    name!: { string }
    session-dir: { string }
shell actions:
  aria:
  observe:
  shot:
    full: { boolean }
  click:
    selector!: { string }
  type:
    selector!: { string }
    text!: { string }
  scroll:
    y!: { string }
  do:
actions:
  navigate:
    url!: { string }
  open:
    url!: { string }
  back:
  click:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    button: { =left, =middle, =right }
    clicks: { integer }
  hover: &hover.1
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
  type: &type.1
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    text!: { string }
  edit:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    old: { string }
    text!: { string }
  press:
    key!: { string }
    times: { integer }
  select:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    option!: { string }
  list_options: *hover.1
  choose:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    option!: { string }
    search: { string }
    shownAs: { string }
  set_date:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    date!: { string }
  scroll:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    direction: { =up, =down, =left, =right }
    amount: { number }
    y: { number, =bottom }
  drag:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    to!: *hover.1
    via:
      "[]":
        x!: { number }
        y!: { number }
  upload:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    files!:
      "[]": { string }
  dialog:
    accept!: { boolean }
    text: { string }
  tab:
    index!: { integer }
    close: { boolean }
  find:
    text!: { string }
  read:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    page: { integer }
    file: { string }
  extract:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    as!: { string }
    format!: { =text, =table }
    next: *hover.1
    columns:
      "[]":
        from!: { string }
        as!: { string }
    part:
      of!: { =text, =link, =address }
      parameter: { string }
      segment: { integer }
    onlyThisPage: { boolean }
  wait:
    ms: { number }
    text: { string }
  screenshot:
  save_pdf:
  read_pdf:
    label!: { string }
    where: { =beside, =below }
    which: { =first, =last }
    as!: { string }
    file: { string }
  play:
    ref: { string }
    selector: { string }
    coordinates:
      x!: { number }
      y!: { number }
    seconds: { number }
  like: *hover.1
  comment: *type.1
  keep_secret:
    text!: { string }
    account!: { string }
    as!: { =password, =totp }
    username: { string }
  make_password:
    account!: { string }
    username: { string }
    length: { integer }
    symbols: { string }
  ask_person:
    reason!: { string }
  complete:
    result: { string }
  fail:
    reason!: { string }
commands:
  app.info:
    takes:
    gives:
      version: { string }
      onlyRunId: { string, "null" }
      onlyWatches: { boolean }
      browserProblem: { string, "null" }
  browser.warm:
    takes:
    gives: { "null" }
  engine.hold:
    takes:
    gives: { "null" }
  engine.release:
    takes:
    gives:
      ending: { boolean }
  runs.start:
    takes:
      goal!: { string }
      url!: { string }
      decider: &decider.2
        kind=model:
          model!: &model.1
            provider!: { =anthropic, =openai, =google, =openai-compatible, =local }
            name!: { string }
            baseUrl: { string }
            price: &price.1
              input!: { number }
              output!: { number }
              cacheRead: { number }
              cacheWrite: { number }
        kind=endpoint:
          baseUrl!: { string }
        kind=tour:
        kind=none:
      browser: &browser.1
        kind=hidden:
          viewport: { =desktop, =mobile }
        kind=window:
          viewport: { =desktop, =mobile }
        kind=attached:
          cdpUrl: { string }
      vision: { =always, =auto, =off }
      approve: { =ask, =step, =all }
      asksOnceSignedIn: { boolean }
      trustsUntaughtSteps: { boolean }
      learnsFromLiveView: { boolean }
      isFromWindow: { boolean }
      rehearse: { boolean }
      earlierWrites: &earlierWrites.1
        "[]": &item.1
          step!: { integer }
          sentence!: { string }
          page!: { string }
          method!: { string }
          url!: { string }
          kind!: &kind.1
            method!: { string }
            origin!: { string }
            path!: { string }
            operation: { string }
          values!: &values.1
            "[]":
              label!: { string }
              value!: { string }
              raw: { string }
              added: { string }
              isChanged: { =true }
              isFolded: { =true }
              isProse: { =true }
          stake: { =pay, =delete, =grant, =publish, =send }
          id!: { integer }
          confirms: { integer }
          outcome!: { =accepted, =refused, =unknown, =not_sent }
          status!: { integer, "null" }
          reason: { string }
          reply: &reply.1
            status!: { integer, "null" }
            landsOn: { string }
            shape:
              "[]": { string }
            alerts:
              "[]": { string }
            notices:
              "[]": { string }
          location: { string }
          isSignedOut: { =true }
          isOperatorsWord: { =true }
      retryOf: { string }
      maxSteps: { integer }
      maxMinutes: { number }
      maxCostUsd: { number }
      atLimit: { =fail, =ask }
      waitMinutes: { number }
      allowOrigins:
        "[]": { string }
      allowFiles:
        "[]": { string }
      login: { string, "null" }
      asksBeforeLeaving: { boolean }
      client:
        name!: { string }
        isLimited: { boolean }
      fleet:
        credentials:
          "[]": { string }
      resultSchema:
        "*": { string, number, boolean, "null", "[]", "*" }
      steps: &steps.1
        "[]": &item.2
          kind=action: &kind-action.1
            id!: { string }
            name: { string }
            action!:
              type!: { string }
            target: &target.1
              role!: { string }
              name!: { string }
              nameFrom: { =label, =placeholder, =tooltip, =nearby }
              text: { string }
              tag: { string }
              type: { string }
              testId: { string }
              field: { string }
              href: { string }
              hint: { string }
              drawing: { string }
              row:
                "[]": { string }
              rowKind: { =table, =item, =term, =card, =itself }
              cells:
                "[]":
                  text!: { string }
                  column: { string }
              cardSize: { integer }
              inFirstRow: { boolean }
              column: { string }
              headings:
                "[]": { string }
              path: { string }
              card: { string }
              section:
                "[]": { string }
              area: { string }
              inForm: { boolean }
              inClosedRoot: { boolean }
              frames:
                "[]":
                  title: { string }
                  name: { string }
                  address: { string }
              beside:
                "[]": { string }
              hasNamesakes: { boolean }
              hasCopy: { boolean }
              position:
                index!: { integer }
                of!: { integer }
                after: { string }
              toldBy: &toldBy.1 { =name, =testId, =field, =href, =hint, =drawing, =type, =path }
              point:
                x!: { number }
                y!: { number }
            to: *target.1
            expects: &expects.1
              leaves: { =true }
              tab: { =true }
              dialog: { =true }
              download: { =true }
              on: { boolean }
              complaint: { =true }
              reformats:
                "[]": { =format, =punctuation, =case, =rewrite, =emptied }
            optional: { boolean }
            writes: &writes.1
              "[]": &item.3
                method!: { string }
                origin: { string }
                path!: { string }
                operation: { string }
                reply: *reply.1
                optional: { =true }
          kind=sign_in: &kind-sign_in.1
            id!: { string }
            name: { string }
            credential: { string, "null" }
            user: { string }
            steps:
              "[]":
                id!: { string }
                name: { string }
                kind!: { =action }
                action!:
                  type!: { string }
                target: *target.1
                to: *target.1
                expects: *expects.1
                optional: { boolean }
                writes: *writes.1
            landsOn: { string }
          kind=script: &kind-script.1
            id!: { string }
            name: { string }
            code!: { string }
            maxSeconds: { integer }
            as: { string }
          kind=person:
            id!: { string }
            name: { string }
            reason!: { string }
          kind=goal:
            id!: { string }
            name: { string }
            goal!: { string }
          kind=extract: &kind-extract.1
            id!: { string }
            name: { string }
            as!: { string }
            format!: { =text, =table }
            target: *target.1
            part: &part.1
              of!: { =text, =link, =address }
              parameter: { string }
              segment: { integer }
              after: { string }
              before: { string }
              hasDigits: { boolean }
            mayBeEmpty: { boolean }
            columns: &columns.1
              "[]":
                from!: { string }
                as!: { string }
                part: *part.1
                optional: { boolean }
            next: *target.1
            onlyThisPage: { boolean }
          kind=check:
            id!: { string }
            name: { string }
            text!: { string }
            shown: { boolean }
          kind=keep_file: &kind-keep_file.1
            id!: { string }
            name: { string }
            file: { string }
            folder: { string }
            fileName: { string }
            stays: { =true }
            as: { string }
          kind=read_pdf: &kind-read_pdf.1
            id!: { string }
            name: { string }
            as!: { string }
            file: { string }
            label: { string }
            where: { =beside, =below }
            which: { =first, =last }
            hasDigits: { =true }
          kind=set: &kind-set.1
            id!: { string }
            name: { string }
            as!: { string }
            value!: { string }
            type: { =text, =number, =date, =list }
            format: { string }
            decimal: { =., "=," }
          kind=write: &kind-write.1
            id!: { string }
            name: { string }
            file!: { string }
            folder: { string }
            sheet: { string }
            mode: { =replace, =append }
            rows!:
              string:
              "*": { string }
            as: { string }
            where: &where.1
              match: { =all, =any }
              tests!:
                "[]":
                  field!: { string }
                  comparison!: { =page_shows, =row_exists }
                  value: { string }
                  not: { boolean }
                  value!: { string }
                  sample: *target.1
                  inLongerText: { boolean }
            onlyNew:
              key!: { string }
          kind=tell:
            id!: { string }
            name: { string }
            message!: { string }
          kind=skip:
            id!: { string }
            name: { string }
            reason: { string }
          kind=stop: &kind-stop.1
            id!: { string }
            name: { string }
            outcome!: { =succeeded, =failed, =unconfirmed }
            message: { string }
          kind=call: &kind-call.1
            id!: { string }
            name: { string }
            routine!: { string }
            inputs:
              "*": { string }
            as: { string }
          kind=if:
            id!: { string }
            name: { string }
            condition!: *where.1
            steps: { "[]" }
            otherwise: { "[]" }
          kind=for_each:
            id!: { string }
            name: { string }
            list!: &list.1
              string:
              sample!: *target.1
              containing: { string }
            as: { string }
            where: *where.1
            onlyNew:
              key!: { string }
            steps!: { "[]" }
          kind=repeat:
            id!: { string }
            name: { string }
            sample!: *target.1
            containing: { string }
            steps!: { "[]" }
      restMinutes: { number }
      apiKey: { string }
      endsWithClient: { boolean }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.startTour:
    takes:
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.again:
    takes:
      runId!: { string }
      goal: { string }
      url: { string }
      values:
        "*": { string }
      approve: { =ask, =step, =all }
      rehearse: { boolean }
      browser: *browser.1
      login: { string, "null" }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.resumeInterrupted:
    takes:
      runId!: { string }
      apiKey: { string }
      endsWithClient: { boolean }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.followUp:
    takes:
      runId!: { string }
      goal!: { string }
      endsWithClient: { boolean }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.addresses:
    takes:
      runId!: { string }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  runs.list:
    takes:
    gives: &gives.1
      "[]":
        verified: { boolean }
        skips: { integer }
        accepted: { integer }
        unknown: { integer }
        goals: &goals.1
          "[]":
            status: &status.1 { =queued, =running, =waiting, =succeeded, =failed, =stopped, =interrupted }
            verified: { boolean }
        approvalsOff: { =always, =until_sign_in, =within_terms }
        isRehearsal: { =true }
        isSession: { =true }
        isDemonstration: { =true }
        id: { string }
        status: *status.1
        reason: { string, "null" }
        goal: { string }
        url: { string }
        createdAt: { string }
        routineId: { string }
        startedBy: { =schedule, =folder, =address, =batch }
        retryOf: { string }
        client: { string }
        isRemote: { =true }
  runs.delete:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.picture:
    takes:
      runId!: { string }
      step!: { integer }
    gives:
      base64: { string }
  runs.takeControl:
    takes:
      runId!: { string }
      teach: { boolean }
      lastToNeedRow: { string }
    gives: { "null" }
  runs.handBack:
    takes:
      runId!: { string }
      note: { string }
    gives: { "null" }
  runs.message:
    takes:
      runId!: { string }
      text!: { string }
    gives: { "null" }
  runs.pause:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.resume:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.stop:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.answerApproval:
    takes:
      runId!: { string }
      approvalId!: { string }
      approved!: { boolean }
      note: { string }
      always: { boolean }
      permit: { =lookup, =run, =site }
      isFromPhone: { boolean }
    gives: { "null" }
  runs.skipStep:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.settleDoubt:
    takes:
      runId!: { string }
      happened!: { boolean }
    gives: { "null" }
  runs.answerOffer:
    takes:
      runId!: { string }
      loginName: { string }
      credentialName: { string }
    gives: { "null" }
  runs.answerAddressOffer:
    takes:
      runId!: { string }
      origin!: { string }
      account: { string }
    gives: { "null" }
  runs.useRealWindow:
    takes:
      runId!: { string }
    gives: { "null" }
  runs.openAutomationEndpoint:
    takes:
      runId!: { string }
    gives:
      automationEndpoint: { string }
  runs.openDownload:
    takes:
      runId!: { string }
      path!: { string }
      reveal!: { boolean }
    gives: { "null" }
  view.input:
    takes:
      runId!: { string }
      input!:
        kind=move:
          x!: { number }
          y!: { number }
          modifiers!:
            "[]": { =Alt, =Control, =Meta, =Shift }
        kind=button:
          x!: { number }
          y!: { number }
          modifiers!:
            "[]": { =Alt, =Control, =Meta, =Shift }
          button!: { =left, =middle, =right }
          down!: { boolean }
          clicks!: { integer }
        kind=wheel:
          x!: { number }
          y!: { number }
          modifiers!:
            "[]": { =Alt, =Control, =Meta, =Shift }
          deltaX!: { number }
          deltaY!: { number }
        kind=key:
          modifiers!:
            "[]": { =Alt, =Control, =Meta, =Shift }
          down!: { boolean }
          key!: { string }
          code!: { string }
          keyCode!: { integer }
        kind=compose:
          text!: { string }
        kind=insert:
          text!: { string }
        kind=paste:
          text!: { string }
        kind=navigate:
          url!: { string }
        kind=history:
          go!: { =back, =forward, =reload }
        kind=tab:
          index!: { integer }
          close!: { boolean }
        kind=new_tab:
        kind=answer:
          answer!:
            kind=cancel:
            kind=dialog:
              text: { string }
            kind=auth:
              username!: { string }
              password!: { string }
            kind=files:
              files!:
                "[]":
                  name!: { string }
                  mimeType!: { string }
                  base64!: { string }
            kind=download:
              name!: { string }
            kind=select:
              index!: { integer }
            kind=picker:
              value!: { string }
    gives: { "null" }
  view.copy:
    takes:
      runId!: { string }
      cut!: { boolean }
    gives:
      text: { string }
  vault.status:
    takes:
    gives: &gives.2
      state=open:
        protection: { =keychain, =passphrase }
      state=locked:
      state=needs_passphrase:
        problem: { string }
      state=unavailable:
        problem: { string }
  vault.unlock:
    takes:
      passphrase!: { string }
    gives: *gives.2
  accounts.list:
    takes:
      url: { string }
    gives:
      "[]":
        name: { string }
        formerNames:
          "[]": { string }
        username: { string, "null" }
        origins:
          "[]": { string }
        terms:
          approve: { =ask, =step, =all }
          scripts: { boolean }
        password:
          origins:
            "[]": { string }
          hasTotp: { boolean }
          hasSpare: { =true }
          updatedAt: { string }
          "null":
        signIn:
          origins:
            "[]": { string }
          inProfile: { =true }
          updatedAt: { string }
          "null":
  accounts.uses:
    takes:
      name: { string }
    gives:
      "[]":
        kind: { =schedule, =trigger, =batch, =routine, =script, =run }
        name: { string }
        account: { string }
        parts:
          "[]": { =password, =signIn }
        id: { string }
        routineId: { string }
  accounts.proposeFor:
    takes:
      routine!: { string }
    gives:
      login: { string, "null" }
  accounts.forUser:
    takes:
      url!: { string }
      user: { string }
    gives:
      name: { string, "null" }
  accounts.store:
    takes:
      username!: { string }
      password!: { string }
      origin!: { string }
      name: { string }
    gives:
      name: { string }
  accounts.rename:
    takes:
      name!: { string }
      to!: { string }
    gives: { "null" }
  accounts.addAddress:
    takes:
      name!: { string }
      origin!: { string }
    gives: { "null" }
  accounts.swapPasswords:
    takes:
      name!: { string }
    gives: { "null" }
  accounts.copyPassword:
    takes:
      name!: { string }
    gives: { "null" }
  runs.copySecret:
    takes:
      runId!: { string }
      index!: { integer }
    gives: { "null" }
  accounts.remove:
    takes:
      name!: { string }
    gives: { "null" }
  credentials.list:
    takes:
      url: { string }
    gives:
      "[]":
        origins:
          "[]": { string }
        hasTotp: { boolean }
        hasSpare: { =true }
        updatedAt: { string }
        name: { string }
        formerNames:
          "[]": { string }
  credentials.username:
    takes:
      name!: { string }
    gives: { string }
  credentials.add:
    takes:
      username!: { string }
      password!: { string }
      totp: { string, "null" }
      name!: { string }
      origins!:
        "[]": { string }
    gives: { "null" }
  credentials.change:
    takes:
      name!: { string }
      origins:
        "[]": { string }
      username: { string }
      password: { string }
      totp: { string, "null" }
    gives: { "null" }
  credentials.remove:
    takes:
      name!: { string }
    gives: { "null" }
  credentials.previewImport:
    takes:
      base64!: { string }
    gives:
      "[]":
        row: { integer }
        name: { string }
        origins:
          "[]": { string }
        username: { string }
        hasTotp: { boolean }
        problem: { string, "null" }
        remarks:
          "[]": { string }
  credentials.import:
    takes:
      base64!: { string }
      rows!:
        "[]":
          row!: { integer }
          name!: { string }
    gives:
      imported: { integer }
  logins.list:
    takes:
      url: { string }
    gives:
      "[]": &item.4
        origins:
          "[]": { string }
        inProfile: { =true }
        updatedAt: { string }
        name: { string }
        formerNames:
          "[]": { string }
        terms:
          approve: { =ask, =step, =all }
          scripts: { boolean }
  logins.setTerms:
    takes:
      name!: { string }
      terms!:
        approve!: { =ask, =step, =all }
        scripts!: { boolean }
    gives: { "null" }
  logins.forget:
    takes:
      name!: { string }
    gives: { "null" }
  approvals.list:
    takes:
    gives: &gives.3
      "[]":
        id: { string }
        scope: { =button, =kind, =lookup, =site, =step }
        origin: { string }
        control: { string }
        reason: { string }
        write: &write.1
          method: { string }
          origin: { string }
          path: { string }
          operation: { string }
          reply: &reply.2
            status: { integer, "null" }
            landsOn: { string }
            shape:
              "[]": { string }
            alerts:
              "[]": { string }
            notices:
              "[]": { string }
          optional: { =true }
        routine:
          id: { string }
          name: { string }
          version: { integer }
          stepId: { string }
        createdAt: { string }
  approvals.revoke:
    takes:
      id!: { string }
    gives: { "null" }
  actions.list:
    takes:
    gives:
      "[]":
        type: { string }
        description: { string }
        schema: { "*" }
        isCustom: { boolean }
  actions.act:
    takes:
      callId!: { string }
      action!:
        type!: { string }
    gives: { string }
  actions.observe:
    takes:
      callId!: { string }
    gives: { string }
  actions.answer:
    takes:
      callId!: { string }
      ok!: { boolean }
      report!: { string }
    gives: { "null" }
  sessions.open:
    takes:
      url!: { string }
      browser: *browser.1
      approve: { =ask, =step, =all }
      asksOnceSignedIn: { boolean }
      allowOrigins:
        "[]": { string }
      allowFiles:
        "[]": { string }
      login: { string, "null" }
      client!:
        name!: { string }
        isLimited: { boolean }
      idleMs: { integer }
      timeoutMs: { integer }
      endsWithClient: { boolean }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
      answer: &answer.1
        status: { =done, =failed, =waiting }
        report: { string }
        news:
          "[]": { string }
        page:
          url: { string }
          title: { string }
          observation: { string }
          "null":
        writes: &writes.2
          "[]": &item.5
            step: { integer }
            sentence: { string }
            page: { string }
            method: { string }
            url: { string }
            kind: &kind.2
              method: { string }
              origin: { string }
              path: { string }
              operation: { string }
            values: &values.2
              "[]":
                label: { string }
                value: { string }
                raw: { string }
                added: { string }
                isChanged: { =true }
                isFolded: { =true }
                isProse: { =true }
            stake: { =pay, =delete, =grant, =publish, =send }
            id: { integer }
            confirms: { integer }
            outcome: { =accepted, =refused, =unknown, =not_sent }
            status: { integer, "null" }
            reason: { string }
            reply: *reply.2
            location: { string }
            isSignedOut: { =true }
            isOperatorsWord: { =true }
        held: &held.1
          "[]":
            step: { integer }
            sentence: { string }
            page: { string }
            method: { string }
            url: { string }
            kind: *kind.2
            values: *values.2
            stake: { =pay, =delete, =grant, =publish, =send }
  sessions.act:
    takes:
      runId!: { string }
      waitMs: { integer, "null" }
      timeoutMs: { integer }
      action!:
        type!: { string }
      reasoning: { string }
      selectorMs: { integer }
    gives:
      status: { =done, =failed, =waiting }
      report: { string }
      news:
        "[]": { string }
      page:
        url: { string }
        title: { string }
        observation: { string }
        "null":
      writes: *writes.2
      held: *held.1
      action:
        type: { string }
  sessions.observe:
    takes:
      runId!: { string }
      waitMs: { integer, "null" }
      timeoutMs: { integer }
    gives: *answer.1
  sessions.picture:
    takes:
      runId!: { string }
      waitMs: { integer, "null" }
      timeoutMs: { integer }
      format: { =png, =jpeg }
      fullPage: { boolean }
    gives:
      width: { number }
      height: { number }
      base64: { string }
      format: { =png, =jpeg }
  sessions.landmarks:
    takes:
      runId!: { string }
      waitMs: { integer, "null" }
      timeoutMs: { integer }
    gives:
      "[]": { string }
  sessions.scroller:
    takes:
      runId!: { string }
      waitMs: { integer, "null" }
      timeoutMs: { integer }
    gives:
      ref: { string, "null" }
  sessions.consoleErrors:
    takes:
      runId!: { string }
    gives:
      errors:
        "[]": { string }
      count: { integer }
  sessions.withdraw:
    takes:
      runId!: { string }
    gives: { "null" }
  sessions.saveLogin:
    takes:
      runId!: { string }
      name!: { string }
    gives: { "null" }
  sessions.close:
    takes:
      runId!: { string }
    gives: { "null" }
  history.diskUse:
    takes:
    gives:
      runs: { integer }
      bytes: { integer }
      otherBytes: { integer }
  history.previewRetention:
    takes:
      days!: { integer }
    gives:
      runs: { integer }
      bytes: { integer }
  pdfs.samples:
    takes:
      routineId: { string }
    gives:
      "[]":
        runId: { string }
        index: { integer }
        name: { string }
  pdfs.values:
    takes:
      runId!: { string }
      index!: { integer }
    gives:
      "[]":
        label: { string }
        where: { =beside, =below }
        which: { =first, =last }
        hasDigits: { =true }
        value: { string }
  routines.list: &routines-list.1
    takes:
    gives:
      "[]": &item.6
        id: { string }
        name: { string }
        url: { string }
        intent: { string }
        parameters: &parameters.1
          "[]":
            name: { string }
            type: { =text, =number, =date, =file }
            default: { string, "null" }
            format: { string }
            decimal: { =., "=," }
            secret: { boolean }
        version: { integer }
        stepCount: { integer }
        notice: { string }
        updatedAt: { string }
  routines.match:
    takes:
      goal!: { string }
      url: { string }
    gives:
      "[]":
        routine: *item.6
        values:
          "*": { string }
  routines.get:
    takes:
      routine!: { string }
      version: { integer }
    gives: &gives.4
      id: { string }
      name: { string }
      version: { integer }
      procedure: &procedure.1
        url: { string }
        intent: { string }
        account: { string }
        parameters: *parameters.1
        steps: &steps.2
          "[]":
            kind=action: &kind-action.2
              id: { string }
              name: { string }
              action:
                type: { string }
              target: &target.2
                role: { string }
                name: { string }
                nameFrom: { =label, =placeholder, =tooltip, =nearby }
                text: { string }
                tag: { string }
                type: { string }
                testId: { string }
                field: { string }
                href: { string }
                hint: { string }
                drawing: { string }
                row:
                  "[]": { string }
                rowKind: { =table, =item, =term, =card, =itself }
                cells:
                  "[]":
                    text: { string }
                    column: { string }
                cardSize: { integer }
                inFirstRow: { boolean }
                column: { string }
                headings:
                  "[]": { string }
                path: { string }
                card: { string }
                section:
                  "[]": { string }
                area: { string }
                inForm: { boolean }
                inClosedRoot: { boolean }
                frames:
                  "[]":
                    title: { string }
                    name: { string }
                    address: { string }
                beside:
                  "[]": { string }
                hasNamesakes: { boolean }
                hasCopy: { boolean }
                position:
                  index: { integer }
                  of: { integer }
                  after: { string }
                toldBy: *toldBy.1
                point:
                  x: { number }
                  y: { number }
              to: *target.2
              expects: *expects.1
              optional: { boolean }
              writes: &writes.3
                "[]": *write.1
            kind=sign_in: &kind-sign_in.2
              id: { string }
              name: { string }
              credential: { string, "null" }
              user: { string }
              steps:
                "[]":
                  id: { string }
                  name: { string }
                  kind: { =action }
                  action:
                    type: { string }
                  target: *target.2
                  to: *target.2
                  expects: *expects.1
                  optional: { boolean }
                  writes: *writes.3
              landsOn: { string }
            kind=script: &kind-script.2
              id: { string }
              name: { string }
              code: { string }
              maxSeconds: { integer }
              as: { string }
            kind=person:
              id: { string }
              name: { string }
              reason: { string }
            kind=goal:
              id: { string }
              name: { string }
              goal: { string }
            kind=extract: &kind-extract.2
              id: { string }
              name: { string }
              as: { string }
              format: { =text, =table }
              target: *target.2
              part: &part.2
                of: { =text, =link, =address }
                parameter: { string }
                segment: { integer }
                after: { string }
                before: { string }
                hasDigits: { boolean }
              mayBeEmpty: { boolean }
              columns: &columns.2
                "[]":
                  from: { string }
                  as: { string }
                  part: *part.2
                  optional: { boolean }
              next: *target.2
              onlyThisPage: { boolean }
            kind=check:
              id: { string }
              name: { string }
              text: { string }
              shown: { boolean }
            kind=keep_file: &kind-keep_file.2
              id: { string }
              name: { string }
              file: { string }
              folder: { string }
              fileName: { string }
              stays: { =true }
              as: { string }
            kind=read_pdf: &kind-read_pdf.2
              id: { string }
              name: { string }
              as: { string }
              file: { string }
              label: { string }
              where: { =beside, =below }
              which: { =first, =last }
              hasDigits: { =true }
            kind=set: &kind-set.2
              id: { string }
              name: { string }
              as: { string }
              value: { string }
              type: { =text, =number, =date, =list }
              format: { string }
              decimal: { =., "=," }
            kind=write: &kind-write.2
              id: { string }
              name: { string }
              file: { string }
              folder: { string }
              sheet: { string }
              mode: { =replace, =append }
              rows:
                string:
                "*": { string }
              as: { string }
              where: &where.2
                match: { =all, =any }
                tests:
                  "[]":
                    field: { string }
                    comparison: { =page_shows, =row_exists }
                    value: { string }
                    not: { boolean }
                    sample: *target.2
                    inLongerText: { boolean }
              onlyNew:
                key: { string }
            kind=tell:
              id: { string }
              name: { string }
              message: { string }
            kind=skip:
              id: { string }
              name: { string }
              reason: { string }
            kind=stop: &kind-stop.2
              id: { string }
              name: { string }
              outcome: { =succeeded, =failed, =unconfirmed }
              message: { string }
            kind=call: &kind-call.2
              id: { string }
              name: { string }
              routine: { string }
              inputs:
                "*": { string }
              as: { string }
            kind=if:
              id: { string }
              name: { string }
              condition: *where.2
              steps:
              otherwise:
            kind=for_each:
              id: { string }
              name: { string }
              list: &list.2
                string:
                sample: *target.2
                containing: { string }
              as: { string }
              where: *where.2
              onlyNew:
                key: { string }
              steps:
      notice: { string }
      versions:
        "[]":
          number: { integer }
          createdAt: { string }
          note: { string }
  routines.previewRun:
    takes:
      runId!: { string }
      writesLists: { boolean }
    gives: &gives.5
      name: { string }
      procedure: *procedure.1
      proposals:
        "[]":
          name: { string }
          type: { =text, =number, =date, =file }
          default: { string, "null" }
          format: { string }
          decimal: { =., "=," }
          secret: { boolean }
          value: { string }
          stepId: { string }
      caveats:
        "[]":
          text: { string }
          isShortfall: { boolean }
      model:
        provider: { =anthropic, =openai, =google, =openai-compatible, =local }
        name: { string }
  routines.saveRun:
    takes:
      runId!: { string }
      name!: { string }
      parameters:
        "[]": &item.7
          name!: { string }
          type: { =text, =number, =date, =file }
          default: { string, "null" }
          format: { string }
          decimal: { =., "=," }
          secret: { boolean }
          value!: { string }
          stepId: { string }
      keepsPage: { boolean }
      writesLists: { boolean }
      acceptsShortfalls: { boolean }
      suggestionId: { string }
      by: { string }
    gives:
      id: { string }
      name: { string }
      version: { integer }
      procedure: *procedure.1
      notice: { string }
      versions:
        "[]":
          number: { integer }
          createdAt: { string }
          note: { string }
      caveats:
        "[]":
          text: { string }
          isShortfall: { boolean }
  routines.create:
    takes:
      name!: { string }
      procedure!: &procedure.2
        url!: { string }
        intent: { string }
        account: { string }
        parameters: &parameters.2
          "[]":
            name!: { string }
            type: { =text, =number, =date, =file }
            default: { string, "null" }
            format: { string }
            decimal: { =., "=," }
            secret: { boolean }
        steps!: &steps.3
          "[]":
            kind=action: *kind-action.1
            kind=sign_in: *kind-sign_in.1
            kind=script: *kind-script.1
            kind=person:
              id!: { string }
              name: { string }
              reason!: { string }
            kind=goal:
              id!: { string }
              name: { string }
              goal!: { string }
            kind=extract: *kind-extract.1
            kind=check:
              id!: { string }
              name: { string }
              text!: { string }
              shown: { boolean }
            kind=keep_file: *kind-keep_file.1
            kind=read_pdf: *kind-read_pdf.1
            kind=set: *kind-set.1
            kind=write: *kind-write.1
            kind=tell:
              id!: { string }
              name: { string }
              message!: { string }
            kind=skip:
              id!: { string }
              name: { string }
              reason: { string }
            kind=stop: *kind-stop.1
            kind=call: *kind-call.1
            kind=if:
              id!: { string }
              name: { string }
              condition!: *where.1
              steps:
              otherwise:
            kind=for_each:
              id!: { string }
              name: { string }
              list!: *list.1
              as: { string }
              where: *where.1
              onlyNew:
                key!: { string }
              steps!:
            kind=repeat:
              id!: { string }
              name: { string }
              sample!: *target.1
              containing: { string }
              steps!:
      by: { string }
    gives: *gives.4
  routines.update:
    takes:
      routine!: { string }
      base!: { integer }
      procedure!: *procedure.2
      by: { string }
    gives: *gives.4
  routines.rename:
    takes:
      routine!: { string }
      name!: { string }
    gives: { "null" }
  routines.rollBack:
    takes:
      routine!: { string }
      version!: { integer }
    gives: *gives.4
  routines.delete:
    takes:
      routine!: { string }
    gives: { "null" }
  routines.dependents:
    takes:
      routine!: { string }
      procedure: *procedure.2
      name: { string }
    gives: &gives.6
      "[]":
        kind: { =schedule, =trigger, =batch, =routine, =script, =run }
        name: { string }
        effect: { string }
  routines.renamesSince:
    takes:
      routine!: { string }
      version!: { integer }
    gives:
      "*": { string }
  routines.acceptFixes:
    takes:
      runId!: { string }
      fixes:
        "[]": { integer }
    gives: *gives.4
  routines.addParameter:
    takes:
      procedure!: *procedure.2
      parameter!: *item.7
    gives: *procedure.1
  routines.repeatSteps:
    takes:
      procedure!: *procedure.2
      first!: { string }
      last!: { string }
    gives: *procedure.1
  routines.check:
    takes:
      procedure!: *procedure.2
      routine: { string }
    gives:
      "[]":
        stepId: { string, "null" }
        problem: { string }
  routines.previewValues:
    takes:
      parameters!: *parameters.2
      values!:
        "*": { string }
    gives:
      "[]":
        name: { string }
        value: { string, "null" }
        problem: { string, "null" }
  routines.export:
    takes:
      routine!: { string }
      version: { integer }
      format!: { =routine, =playwright }
    gives:
      fileName: { string }
      text: { string }
  routines.import:
    takes:
      text!: { string }
      name: { string }
    gives: *gives.4
  routines.run:
    takes:
      url: { string }
      decider: *decider.2
      browser: *browser.1
      vision: { =always, =auto, =off }
      approve: { =ask, =step, =all }
      asksOnceSignedIn: { boolean }
      trustsUntaughtSteps: { boolean }
      learnsFromLiveView: { boolean }
      isFromWindow: { boolean }
      rehearse: { boolean }
      earlierWrites: *earlierWrites.1
      retryOf: { string }
      maxSteps: { integer }
      maxMinutes: { number }
      maxCostUsd: { number }
      atLimit: { =fail, =ask }
      waitMinutes: { number }
      allowOrigins:
        "[]": { string }
      allowFiles:
        "[]": { string }
      login: { string, "null" }
      asksBeforeLeaving: { boolean }
      client:
        name!: { string }
        isLimited: { boolean }
      fleet:
        credentials:
          "[]": { string }
      routine!: { string }
      version: { integer }
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      heals: { boolean }
      whenLost: { =fail, =ask }
      startedBy: { =schedule, =folder, =address, =batch }
      triggerId: { string }
      batchId: { string }
      apiKey: { string }
      endsWithClient: { boolean }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  environments.list:
    takes:
    gives:
      "[]":
        name: { string }
        urls:
          "*": { string }
  environments.save:
    takes:
      name!: { string }
      urls!:
        "*": { string }
    gives: { "null" }
  environments.dependents:
    takes:
      name!: { string }
    gives: *gives.6
  environments.delete:
    takes:
      name!: { string }
    gives: { "null" }
  memory.list:
    takes:
      routine!: { string }
      search: { string }
      limit: { integer }
    gives:
      "[]":
        id: { string }
        kind: { =items, =values }
        subject: { string }
        environment: { string, "null" }
        count: { integer }
        entries:
          "[]":
            id: { string }
            label: { string }
            value: { string }
            at: { string }
  memory.listUndone:
    takes:
      routine!: { string }
      search: { string }
      limit: { integer }
    gives:
      "[]":
        id: { string }
        kind: { =items, =values }
        subject: { string }
        environment: { string, "null" }
        count: { integer }
        entries:
          "[]":
            id: { string }
            label: { string }
  memory.markDone:
    takes:
      routine!: { string }
      topic!: { string }
      entry!: { string }
    gives: { "null" }
  memory.forget:
    takes:
      routine!: { string }
      topic: { string }
      entry: { string }
    gives:
      count: { integer }
  recordings.start:
    takes:
      url!: { string }
      browser: *browser.1
      login: { string, "null" }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  recordings.startAt:
    takes:
      browser: *browser.1
      login: { string, "null" }
      procedure!: *procedure.2
      insertion!:
        into!:
          routineId!: { string }
          recordingId!: { string }
        slot!:
          holderId: { string }
          field!: { =steps, =otherwise }
          index!: { integer }
        replaces:
          kind=action: *kind-action.1
          kind=sign_in: *kind-sign_in.1
          kind=script: *kind-script.1
          kind=person:
            id!: { string }
            name: { string }
            reason!: { string }
          kind=goal:
            id!: { string }
            name: { string }
            goal!: { string }
          kind=extract: *kind-extract.1
          kind=check:
            id!: { string }
            name: { string }
            text!: { string }
            shown: { boolean }
          kind=keep_file: *kind-keep_file.1
          kind=read_pdf: *kind-read_pdf.1
          kind=set: *kind-set.1
          kind=write: *kind-write.1
          kind=tell:
            id!: { string }
            name: { string }
            message!: { string }
          kind=skip:
            id!: { string }
            name: { string }
            reason: { string }
          kind=stop: *kind-stop.1
          kind=call: *kind-call.1
          kind=if:
            id!: { string }
            name: { string }
            condition!: *where.1
            steps: *steps.3
            otherwise: *steps.3
          kind=for_each:
            id!: { string }
            name: { string }
            list!: *list.1
            as: { string }
            where: *where.1
            onlyNew:
              key!: { string }
            steps!: *steps.3
          kind=repeat:
            id!: { string }
            name: { string }
            sample!: *target.1
            containing: { string }
            steps!: *steps.3
      values:
        "*": { string }
      environment: { string, "null" }
    gives:
      runId: { string }
      liveViewEndpoint: { string }
      watchEndpoint: { string }
  recordings.insert:
    takes:
      recordingId!: { string }
      procedure: *procedure.2
    gives: *procedure.1
  recordings.stop:
    takes:
      runId!: { string }
    gives: { "null" }
  recordings.delete:
    takes:
      recordingId!: { string }
    gives: { "null" }
  recordings.keyframe:
    takes:
      recordingId!: { string }
      keyframe!: { integer }
    gives:
      base64: { string }
  recordings.setIntent:
    takes:
      recordingId!: { string }
      intent!: { string }
    gives: { "null" }
  recordings.leaveOut:
    takes:
      recordingId!: { string }
      moveId!: { string }
      isLeftOut!: { boolean }
    gives: { "null" }
  recordings.compile:
    takes:
      recordingId!: { string }
      withModel: { boolean }
    gives: { "null" }
  recordings.revise:
    takes:
      recordingId!: { string }
      request!: { string }
      questionId: { string }
    gives: { "null" }
  recordings.cancelWork:
    takes:
      recordingId!: { string }
    gives: { "null" }
  recordings.answerRow:
    takes:
      recordingId!: { string }
      row!: { string }
      answer!:
        rows!: { =every_row }
        parameter!: { string }
        lastStepId!: { string }
    gives: { "null" }
  recordings.addParameter:
    takes:
      recordingId!: { string }
      parameter!:
        name!: { string }
        value!: { string }
        stepId: { string }
    gives: { "null" }
  recordings.dismissQuestion:
    takes:
      recordingId!: { string }
      questionId!: { string }
    gives: { "null" }
  recordings.editDraft:
    takes:
      recordingId!: { string }
      procedure!: *procedure.2
    gives: { "null" }
  recordings.nameDraft:
    takes:
      recordingId!: { string }
      name!: { string }
    gives: { "null" }
  recordings.undo:
    takes:
      recordingId!: { string }
    gives: { "null" }
  recordings.finalise:
    takes:
      recordingId!: { string }
      name!: { string }
    gives: *gives.4
  showing.outline:
    takes:
      runId!: { string }
      point!:
        x!: { number }
        y!: { number }
      sought!: { =value, =list, =control }
    gives: &gives.7
      x: { number }
      y: { number }
      width: { number }
      height: { number }
      "null":
  showing.value:
    takes:
      runId!: { string }
      point!:
        x!: { number }
        y!: { number }
    gives:
      target: *target.2
      label: { string }
      text: { string }
      link: { string }
      box:
        x: { number }
        y: { number }
        width: { number }
        height: { number }
  showing.list:
    takes:
      runId!: { string }
      point!:
        x!: { number }
        y!: { number }
    gives:
      target: *target.2
      columns: *columns.2
      rows:
        "[]":
          "*": { string }
      links:
        "[]":
          "*": { string }
      stated: { integer }
      next: *target.2
      box:
        x: { number }
        y: { number }
        width: { number }
        height: { number }
  showing.control:
    takes:
      runId!: { string }
      point!:
        x!: { number }
        y!: { number }
    gives: *target.2
  showing.address:
    takes:
      runId!: { string }
    gives: { string }
  showing.mark:
    takes:
      runId!: { string }
      mark!:
        kind=step:
          step!: *item.2
          gave: &gave.1
            string:
            "[]":
            type=record:
              fields!: { "*" }
            type=number:
              text!: { string }
              exact!: { string }
            type=date:
              text!: { string }
              exact!: { string }
            type=file:
              text!: { string }
          unticked: *gave.1
        kind=begin:
          step!: *item.2
          item: *gave.1
        kind=end:
          step!: *item.2
    gives: { "null" }
  showing.unmark:
    takes:
      runId!: { string }
    gives: { "null" }
  showing.items:
    takes:
      runId!: { string }
      step!: *item.2
    gives:
      known: { integer }
      matching:
        "[]": &item.8
          string:
          "[]":
          type=record:
            fields: { "*" }
          type=number:
            text: { string }
            exact: { string }
          type=date:
            text: { string }
            exact: { string }
          type=file:
            text: { string }
      count: { integer }
      problem: { string }
  alerts.add:
    takes:
      name!: { string }
      settings!:
        kind=email:
          to!:
            "[]": { string }
          from!: { string }
          host!: { string }
          port: { integer }
          encryption: { =auto, =tls, =none }
          username: { string }
          password: { string }
          attachesResults: { boolean }
        kind=webhook:
          url!: { string }
          format: { =json, =slack, =teams, =discord }
        kind=ntfy:
          server!: { string }
          topic!: { string }
          token: { string }
          takesAnswers: { boolean }
          answerMinutes: { number }
    gives: &gives.8
      name: { string }
      settings:
        kind=email:
          to:
            "[]": { string }
          from: { string }
          host: { string }
          port: { integer }
          encryption: { =auto, =tls, =none }
          username: { string }
          attachesResults: { boolean }
        kind=webhook:
          format: { =json, =slack, =teams, =discord }
          host: { string }
        kind=ntfy:
          server: { string }
          takesAnswers: { boolean }
          answerMinutes: { number }
      isUnprotected: { boolean }
      waiting: { integer }
      lastSentAt: { string, "null" }
      problem:
        text: { string }
        since: { string }
        "null":
  alerts.change:
    takes:
      name!: { string }
      settings!: { "*" }
    gives: *gives.8
  alerts.remove:
    takes:
      name!: { string }
    gives: { "null" }
  alerts.test:
    takes:
      name!: { string }
    gives: { "null" }
  alerts.testSettings:
    takes:
      name: { string }
      settings!: { "*" }
    gives: { "null" }
  alerts.topic:
    takes:
      name!: { string }
    gives:
      topic: { string }
  alerts.testDesktop:
    takes:
    gives: { "null" }
  alerts.list: &alerts-list.1
    takes:
    gives:
      "[]": *gives.8
  batches.preview:
    takes:
      routine!: { string }
      version: { integer }
      fileName!: { string }
      base64!: { string }
      folder: { string }
      sheet: { string }
      encoding: &encoding.1 { =windows-1252, =windows-1250, =windows-1251, =windows-1253, =windows-1254, =windows-1255, =windows-1256, =windows-1257, =windows-1258, =windows-874, =shift_jis, =euc-jp, =gbk, =big5, =euc-kr, =macintosh, =iso-8859-2, =iso-8859-15, =koi8-r, =utf-16le, =utf-16be }
      columns:
        "*": { string, "null" }
      dateOrders:
        "*": { =dmy, =mdy }
      values:
        "*": { string }
      allowsEmpty: { boolean }
      environment: { string, "null" }
    gives:
      sheet: { string, "null" }
      sheets:
        "[]": { string }
      text:
        encoding: *encoding.1
        isGuess: { boolean }
        choices:
          "[]":
            encoding: *encoding.1
            sample: { string }
        "null":
      headings:
        "[]": { string }
      columns:
        "*": { string, "null" }
      dateQuestions:
        "[]":
          parameter: { string }
          column: { string }
          row: { integer }
          text: { string }
      problems:
        "[]": { string }
      notes:
        "[]": { string }
      leftOut:
        "[]":
          number: { integer }
          why: { =hidden, =totals }
      damage:
        "[]": { string }
      rows:
        "[]":
          number: { integer }
          values:
            "*": { string }
          problems:
            "[]": { string }
          hasEmptyCell: { boolean }
          earlier: &earlier.1
            state=done: &state-done.1
              at: { string }
              batchId: { string, "null" }
              fileName: { string }
              isCorrected: { =true }
            state=unknown: *state-done.1
            state=running: *state-done.1
            state=tried: *state-done.1
            "null":
          earlierWrites: *writes.2
  batches.start:
    takes:
      routine!: { string }
      version: { integer }
      fileName!: { string }
      base64!: { string }
      folder: { string }
      sheet: { string }
      encoding: *encoding.1
      columns:
        "*": { string, "null" }
      dateOrders:
        "*": { =dmy, =mdy }
      values:
        "*": { string }
      allowsEmpty: { boolean }
      apiKey: { string }
      endsWithClient: { boolean }
      options:
        url: { string }
        decider: *decider.2
        browser: *browser.1
        vision: { =always, =auto, =off }
        approve: { =ask, =step, =all }
        asksOnceSignedIn: { boolean }
        trustsUntaughtSteps: { boolean }
        learnsFromLiveView: { boolean }
        isFromWindow: { boolean }
        rehearse: { boolean }
        maxSteps: { integer }
        maxMinutes: { number }
        maxCostUsd: { number }
        atLimit: { =fail, =ask }
        waitMinutes: { number }
        allowOrigins:
          "[]": { string }
        allowFiles:
          "[]": { string }
        login: { string, "null" }
        asksBeforeLeaving: { boolean }
        client:
          name!: { string }
          isLimited: { boolean }
        fleet:
          credentials:
            "[]": { string }
        timeZone: { string }
        environment: { string, "null" }
        heals: { boolean }
        whenLost: { =fail, =ask }
        triggerId: { string }
        rowsAtOnce: { integer }
        sealed:
          "[]": { string }
      skipsProblems: { boolean }
      leftOut:
        "[]": { integer }
      again:
        =all:
        "[]": { integer }
    gives:
      batchId: { string }
  batches.resume:
    takes:
      batchId!: { string }
      apiKey: { string }
      endsWithClient: { boolean }
      retriesFailed: { boolean }
      rows:
        "[]": { integer }
      version: { integer }
    gives: { "null" }
  batches.correct:
    takes:
      batchId!: { string }
      row!: { integer }
      values!:
        "*": { string }
    gives: { "null" }
  batches.stop:
    takes:
      batchId!: { string }
    gives: { "null" }
  batches.delete:
    takes:
      batchId!: { string }
    gives: { "null" }
  batches.list: &batches-list.1
    takes:
      routine!: { string }
    gives:
      "[]": &item.9
        id: { string }
        routineId: { string }
        routineName: { string }
        version: { integer }
        fileName: { string }
        fileDigest: { string }
        reading:
          sheet: { string }
          columns:
            "*": { string, "null" }
          allowsEmpty: { boolean }
        createdAt: { string }
        options:
          url: { string }
          decider: &decider.3
            kind=model:
              model:
                provider: { =anthropic, =openai, =google, =openai-compatible, =local }
                name: { string }
                baseUrl: { string }
                price: &price.2
                  input: { number }
                  output: { number }
                  cacheRead: { number }
                  cacheWrite: { number }
            kind=endpoint:
              baseUrl: { string }
            kind=tour:
            kind=none:
          browser: *browser.1
          vision: { =always, =auto, =off }
          approve: { =ask, =step, =all }
          asksOnceSignedIn: { boolean }
          trustsUntaughtSteps: { boolean }
          learnsFromLiveView: { boolean }
          isFromWindow: { boolean }
          rehearse: { boolean }
          maxSteps: { integer }
          maxMinutes: { number }
          maxCostUsd: { number }
          atLimit: { =fail, =ask }
          waitMinutes: { number }
          allowOrigins:
            "[]": { string }
          allowFiles:
            "[]": { string }
          login: { string, "null" }
          asksBeforeLeaving: { boolean }
          client:
            name: { string }
            isLimited: { boolean }
          fleet:
            credentials:
              "[]": { string }
          timeZone: { string }
          environment: { string, "null" }
          heals: { boolean }
          whenLost: { =fail, =ask }
          triggerId: { string }
          rowsAtOnce: { integer }
          sealed:
            "[]": { string }
        status: { =running, =stopped, =finished, =damaged }
        halt:
          kind=usage:
            message: { string }
          kind=unavailable:
            message: { string }
          kind=failed:
            message: { string }
          "null":
        counts: &counts.1
          all: { integer }
          succeeded: { integer }
          unconfirmed: { integer }
          rehearsed: { integer }
          failed: { integer }
          skipped: { integer }
          doneBefore: { integer }
          left: { integer }
  batches.export:
    takes:
      batchId!: { string }
      format!: { =csv, =xlsx }
    gives:
      fileName: { string }
      base64: { string }
  schedules.preview:
    takes:
      when!: { string }
      timeZone: { string }
      scheduleId: { string }
    gives:
      words: { string }
      timeZone: { string }
      next:
        "[]": { string }
  schedules.add:
    takes:
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      when!: { string }
      routine!: { string }
    gives: &gives.9
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      id: { string }
      routineId: { string }
      routineName: { string }
      words: { string }
      next:
        "[]": { string }
      url: { string }
      isPaused: { boolean }
      problem: { string }
      last: &last.1
        at: { string }
        runId: { string, "null" }
        status: *status.1
        reason: { string, "null" }
        facts: &facts.1
          verified: { boolean }
          skips: { integer }
          accepted: { integer }
          unknown: { integer }
          goals: *goals.1
          approvalsOff: { =always, =until_sign_in, =within_terms }
          isRehearsal: { =true }
          isSession: { =true }
          isDemonstration: { =true }
        file: { string }
        batch: &batch.1
          id: { string }
          counts: *counts.1
        "null":
      skipped: &skipped.1
        at: { string }
        cause: { =missed, =overlap, =same, =own }
        file: { string }
        "null":
      queued: { integer }
      arriving:
        "[]": { string }
      failedFiles: &failedFiles.1
        "[]":
          at: { string }
          runId: { string, "null" }
          status: *status.1
          reason: { string, "null" }
          facts: *facts.1
          file: { string }
          batch: *batch.1
      when: { string }
  schedules.change:
    takes:
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      when!: { string }
      scheduleId!: { string }
    gives: *gives.9
  schedules.setPaused:
    takes:
      scheduleId!: { string }
      isPaused!: { boolean }
    gives: { "null" }
  schedules.remove:
    takes:
      scheduleId!: { string }
    gives: { "null" }
  schedules.list: &schedules-list.1
    takes:
      routine: { string }
    gives:
      areRunning: { boolean }
      schedules:
        "[]": *gives.9
  triggers.add:
    takes:
      start!: &start.1
        kind=time:
          when!: { string }
        kind=folder:
          folder!: { string }
          pattern: { string }
          input: { string, "null" }
          reading: &reading.1
            sheet: { string }
            encoding: *encoding.1
            columns:
              "*": { string, "null" }
            dateOrders:
              "*": { =dmy, =mdy }
            allowsEmpty: { boolean }
            skipsProblems: { boolean }
          includesExisting: { boolean }
          quietSeconds: { number }
        kind=address:
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      routine!: { string }
    gives:
      start: &start.2
        kind=time:
          when: { string }
        kind=folder:
          folder: { string }
          pattern: { string }
          input: { string, "null" }
          reading: *reading.1
          includesExisting: { boolean }
          quietSeconds: { number }
        kind=address:
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      id: { string }
      routineId: { string }
      routineName: { string }
      words: { string }
      next:
        "[]": { string }
      url: { string }
      isPaused: { boolean }
      problem: { string }
      last: *last.1
      skipped: *skipped.1
      queued: { integer }
      arriving:
        "[]": { string }
      failedFiles: *failedFiles.1
      token: { string }
  triggers.change:
    takes:
      start!: *start.1
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      triggerId!: { string }
    gives: &gives.10
      start: *start.2
      timeZone: { string }
      values:
        "*": { string }
      environment: { string, "null" }
      login: { string, "null" }
      approve: { =ask, =step, =all }
      heals: { boolean }
      fleet:
        credentials:
          "[]": { string }
      missed: { =run, =skip }
      waitMinutes: { number }
      id: { string }
      routineId: { string }
      routineName: { string }
      words: { string }
      next:
        "[]": { string }
      url: { string }
      isPaused: { boolean }
      problem: { string }
      last: *last.1
      skipped: *skipped.1
      queued: { integer }
      arriving:
        "[]": { string }
      failedFiles: *failedFiles.1
  triggers.renewToken:
    takes:
      triggerId!: { string }
    gives:
      token: { string }
  triggers.setPaused:
    takes:
      triggerId!: { string }
      isPaused!: { boolean }
    gives: { "null" }
  triggers.runNow:
    takes:
      triggerId!: { string }
    gives: { "null" }
  triggers.retryFile:
    takes:
      triggerId!: { string }
      file!: { string }
    gives: { "null" }
  triggers.dismissFile:
    takes:
      triggerId!: { string }
      file!: { string }
    gives: { "null" }
  triggers.remove:
    takes:
      triggerId!: { string }
    gives: { "null" }
  triggers.list: &triggers-list.1
    takes:
      routine: { string }
    gives:
      areRunning: { boolean }
      triggers:
        "[]": *gives.10
  mcp.setup:
    takes:
    gives:
      url: { string }
      token: { string }
      commandLine:
        "[]": { string }
        "null":
      dataFolder: { string }
      platform: { string }
  mcp.renewToken:
    takes:
    gives: { "null" }
  localModel.status: &localModel-status.1
    takes:
      name!: { string }
    gives:
      title: { string }
      path: { string }
      bytes: { integer }
      receivedBytes: { integer }
      isReady: { boolean }
  fleet.connect:
    takes:
      url!: { string }
      token!: { string }
    gives: { "null" }
  fleet.disconnect:
    takes:
    gives: { "null" }
  doctor.examine:
    takes:
    gives:
      findings:
        "[]":
          subject: { =Browser, =Keychain, =Model, =Data folder }
          verdict: { =ok, =warning, =problem }
          words: { string }
      report: { string }
  upkeep.showDataFolder:
    takes:
    gives: { "null" }
  releases.newer:
    takes:
    gives:
      version: { string }
      url: { string }
      "null":
  releases.openPage:
    takes:
    gives: { "null" }
  backup.write:
    takes:
      passphrase: { string }
      folder!: { string }
    gives:
      file: { string }
  backup.upload:
    takes:
      uploadId!: { string }
      offset!: { integer }
      base64!: { string }
    gives:
      file: { string }
  backup.dropUpload:
    takes:
      uploadId!: { string }
    gives: { "null" }
  backup.restore:
    takes:
      file!: { string }
      passphrase: { string }
    gives:
      writtenAt: { string }
      vault: { =keychain, =passphrase, =backup_passphrase, "null" }
  backup.cancelRestore:
    takes:
    gives: { boolean }
  backup.caution:
    takes:
      about!:
        runId!: { string }
        batchId!: { string }
        routine!: { string }
    gives: { string, "null" }
  backup.dismissRestore:
    takes:
    gives: { "null" }
  settings.get:
    takes:
    gives: &gives.11
      model:
        provider: { =anthropic, =openai, =google, =openai-compatible, =local }
        name: { string }
        baseUrl: { string }
        price: *price.2
        "null":
      theme: { =system, =light, =dark }
      maxSteps: { integer }
      maxMinutes: { number }
      maxCostUsd: { number, "null" }
      decisionTimeoutSeconds: { integer }
      concurrentRuns: { integer }
      reminderMinutes: { number }
      downloadFolder: { string, "null" }
      keepRunsDays: { integer, "null" }
      whenClosed: { =ask, =stay, =quit }
  settings.update:
    takes:
      model:
        provider!: { =anthropic, =openai, =google, =openai-compatible, =local }
        name!: { string }
        baseUrl: { string }
        price: *price.1
        "null":
      theme: { =system, =light, =dark }
      maxSteps: { integer }
      maxMinutes: { number }
      maxCostUsd: { number, "null" }
      decisionTimeoutSeconds: { integer }
      concurrentRuns: { integer }
      reminderMinutes: { number }
      downloadFolder: { string, "null" }
      keepRunsDays: { integer, "null" }
      whenClosed: { =ask, =stay, =quit }
    gives: *gives.11
  settings.hasApiKey:
    takes:
      provider!: { =anthropic, =openai, =google, =openai-compatible }
    gives: { boolean }
  settings.setApiKey:
    takes:
      provider!: { =anthropic, =openai, =google, =openai-compatible }
      apiKey!: { string, "null" }
    gives: { "null" }
  settings.findModels:
    takes:
      baseUrl: { string }
    gives:
      "[]":
        label: { string }
        baseUrl: { string }
        models:
          "[]": { string }
  settings.listModels:
    takes:
      provider!: { =anthropic, =openai, =google, =openai-compatible }
      baseUrl: { string }
      apiKey: { string }
    gives:
      models:
        "[]": { string }
      suggested: { string, "null" }
  settings.testModel:
    takes:
      model!: *model.1
      apiKey: { string }
    gives: { "null" }
streams:
  runs.watchList:
    takes:
      newest: { integer }
    gives: *gives.1
  runs.events:
    takes:
      runId!: { string }
      lastSteps: { integer }
    gives:
      "[]":
        type=created:
          at: { number }
          version: { =1, =2, =3 }
          spec:
            goal: { string }
            url: { string }
            decider: *decider.3
            browser: *browser.1
            vision: { =always, =auto, =off }
            approve: { =ask, =step, =all }
            asksOnceSignedIn: { boolean }
            trustsUntaughtSteps: { boolean }
            learnsFromLiveView: { boolean }
            isFromWindow: { boolean }
            rehearse: { boolean }
            earlierWrites: *writes.2
            retryOf: { string }
            maxSteps: { integer }
            maxMinutes: { number }
            maxCostUsd: { number }
            atLimit: { =fail, =ask }
            waitMinutes: { number }
            allowOrigins:
              "[]": { string }
            allowFiles:
              "[]": { string }
            login: { string, "null" }
            asksBeforeLeaving: { boolean }
            client:
              name: { string }
              isLimited: { boolean }
            fleet:
              credentials:
                "[]": { string }
            resultSchema:
              "*": { string, number, boolean, "null", "[]", "*" }
            restMinutes: { number }
            kind: { =goal, =routine, =steps, =program, =recording }
            routine: &routine.1
              id: { string }
              name: { string }
              version: { integer }
              startsAt: { string }
              timeZone: { string }
              called:
                "[]":
                  id: { string }
                  name: { string }
                  version: { integer }
              values:
                "*": { string }
              environment: { string, "null" }
              heals: { boolean }
              whenLost: { =fail, =ask }
              startedBy: { =schedule, =folder, =address, =batch }
              triggerId: { string }
              batchId: { string }
            steps: &steps.4
              "[]": &item.10
                kind=action: *kind-action.2
                kind=sign_in: *kind-sign_in.2
                kind=script: *kind-script.2
                kind=person:
                  id: { string }
                  name: { string }
                  reason: { string }
                kind=goal:
                  id: { string }
                  name: { string }
                  goal: { string }
                kind=extract: *kind-extract.2
                kind=check:
                  id: { string }
                  name: { string }
                  text: { string }
                  shown: { boolean }
                kind=keep_file: *kind-keep_file.2
                kind=read_pdf: *kind-read_pdf.2
                kind=set: *kind-set.2
                kind=write: *kind-write.2
                kind=tell:
                  id: { string }
                  name: { string }
                  message: { string }
                kind=skip:
                  id: { string }
                  name: { string }
                  reason: { string }
                kind=stop: *kind-stop.2
                kind=call: *kind-call.2
                kind=if:
                  id: { string }
                  name: { string }
                  condition: *where.2
                  steps: { "[]" }
                  otherwise: { "[]" }
                kind=for_each:
                  id: { string }
                  name: { string }
                  list: *list.2
                  as: { string }
                  where: *where.2
                  onlyNew:
                    key: { string }
                  steps: { "[]" }
            idleMs: { integer }
            isDemonstration: { =true }
            leadUp:
              values:
                "*": { string }
        type=state:
          at: { number }
          state:
            phase=queued:
              reason: { string }
            phase=running:
            phase=paused:
            phase=needs_person:
              reason: { string }
              cause: &cause.1 { =model, =stuck, =doubt, =lost, =step, =limit, =account, =browser }
              writes: *writes.2
              missingRow:
                row: { string }
                steps:
                  "[]":
                    id: { string }
                    label: { string }
                likelyLastId: { string }
            phase=needs_approval:
              id: { string }
              step: { integer }
              action:
                type: { string }
              sentence: { string }
              reason: { string }
              box: *gives.7
              values: *values.2
              writes: *held.1
              repeats: *writes.2
              permits:
                "[]": { =lookup, =run, =site }
              always:
                control: { string }
                origin: { string }
                routine:
                  id: { string }
                  name: { string }
                  version: { integer }
                  stepId: { string }
                login: { string }
                "null":
            phase=takeover:
              reason: { string, "null" }
              isRecorded: { =true }
              isForMissingRow: { =true }
            phase=resting: &phase-resting.1
              status: { =succeeded, =failed, =stopped, =interrupted }
              verified: { boolean }
              result: { string, "null" }
              error: { string, "null" }
              errorKind: { =usage, =unavailable, =failed, "null" }
            phase=finished: *phase-resting.1
        type=intent:
          at: { number }
          step: { integer }
          action:
            type: { string }
          sentence: { string }
          reasoning: { string }
          progress: { number }
          url: { string }
          box: *gives.7
          commits:
            control: { string }
            values: *values.2
          consequence: { string }
          place:
            stepId: { string }
            within:
              "[]":
                stepId: { string }
                item: { integer }
        type=outcome:
          at: { number }
          step: { integer }
          status: { =done, =failed, =cut_short }
          report: { string }
          resumeAt: { string }
          isNewPage: { =true }
          move:
            id: { string }
            action:
              type: { string }
            target: *target.2
            to: *target.2
            entry: { =username, =password, =totp, =secret }
            serial: { number }
            meant: &meant.1
              action:
                type: { string }
              target: *target.2
              since: { number }
              beganAtField: { boolean }
              hasNamesakes: { boolean }
            held: { string }
            edited: { string }
            url: { string }
            urlAfter: { string }
            expects: *expects.1
            reformatsOnLeaving:
              "[]": { =format, =punctuation, =case, =rewrite, =emptied }
            writes: *writes.3
            downloads:
              "[]": { string }
            read:
              string:
              "[]":
                "*": { string }
            inside: &inside.1
              "[]":
                target: *target.2
                label: { string }
                text: { string }
          isOperatorsWord: { =true }
        type=write:
          at: { number }
          write: *item.5
          place:
            stepId: { string }
            within:
              "[]":
                stepId: { string }
                item: { integer }
        type=answer:
          at: { number }
          outcome: { =accepted, =refused, =unknown, =not_sent }
          status: { integer, "null" }
          reason: { string }
          reply: *reply.2
          location: { string }
          isSignedOut: { =true }
          isOperatorsWord: { =true }
          id: { integer }
        type=resumed:
          at: { number }
        type=picture:
          at: { number }
          step: { integer }
        type=usage:
          at: { number }
          usage: &usage.1
            modelCalls: { integer }
            inputTokens: { integer }
            cachedTokens: { integer }
            outputTokens: { integer }
            costUsd: { number, "null" }
        type=message:
          at: { number }
          text: { string }
          isSealed: { =true }
        type=plan:
          at: { number }
          items:
            "[]": { string }
          current: { integer }
        type=note:
          at: { number }
          text: { string }
          replaces: { =true }
        type=collected:
          at: { number }
          rows:
            "[]":
              "*": { string, number, boolean, "null", "[]", "*" }
          list:
            target: *target.2
            columns: *columns.2
            rows:
              "[]":
                "*": { string }
            links:
              "[]":
                "*": { string }
            stated: { integer }
            next: *target.2
            url: { string }
            "null":
        type=sighted:
          at: { number }
          url: { string }
          values: *inside.1
          list:
            target: *target.2
            columns: *columns.2
            rows:
              "[]":
                "*": { string }
            links:
              "[]":
                "*": { string }
            stated: { integer }
            next: *target.2
            url: { string }
          copied:
            "[]": { string }
        type=follow_up:
          at: { number }
          goal: { string }
          earlier: { string }
          answer: { string }
        type=notice:
          at: { number }
          text: { string }
          isSkip: { =true }
          shownSecret: { integer }
        type=fix:
          at: { number }
          fix:
            kind=heal:
              stepId: { string }
              before: *target.2
              after: *target.2
              routine:
                id: { string }
                name: { string }
                version: { integer }
            kind=lesson:
              stepId: { string, "null" }
              steps: *steps.4
              lastToNeedRow: { string }
              values:
                "*": { string }
              routine:
                id: { string }
                name: { string }
                version: { integer }
        type=handed_back:
          at: { number }
          url: { string }
          signedIn: { boolean }
        type=signed_in:
          at: { number }
          account: { string }
          user: { string }
        type=reached:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          isPassed: { =true }
          isGivenUp: { =true }
        type=picked:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          total: { integer }
          matched: { integer }
          filter: { string }
          indexes:
            "[]": { integer }
          memos:
            "[]":
              topic: { string }
              id: { string }
              label: { string }
              value:
                text: { string }
                digest: { string }
              index: { integer }
        type=filed:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          path: { string }
          sheet: { string }
          outcome: { =added, =replaced, =held, =rehearsed, =empty }
          rows: { integer }
          addedBefore: { integer }
          waitsIn: { string }
          files: &files.1
            "[]":
              path: { string }
              name: { string }
              bytes: { integer }
              siteName: { string }
          hasHidden: { boolean }
        type=rows:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          url: { string }
          rows:
            "[]": { string }
        type=branch:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          holds: { boolean }
          sentence: { string }
          memos:
            "[]":
              topic: { string }
              id: { string }
              label: { string }
              value:
                text: { string }
                digest: { string }
          changes:
            "[]": { string }
        type=told:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          text: { string }
        type=value:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          name: { string }
          value: *item.8
        type=called:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          routine:
            id: { string }
            name: { string }
            version: { integer }
          inputs:
            "*": { string }
        type=skipped:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          item: { string }
          reason: { string }
        type=stopped:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          outcome: { =succeeded, =failed, =unconfirmed }
          message: { string }
          itemsLeft: { integer }
          isItemDone: { =true }
        type=extract:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          name: { string }
          plain: { string }
          doubt: { string }
          row: { string }
          value:
            string:
            "[]":
              "*": { string }
        type=output:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          value:
        type=log:
          at: { number }
          stepId: { string }
          level: { =debug, =info, =log, =warn, =error }
          text: { string }
        type=download:
          at: { number }
          download:
            path: { string }
            name: { string }
            bytes: { integer }
            siteName: { string }
        type=kept:
          at: { number }
          stepId: { string }
          within:
            "[]":
              stepId: { string }
              item: { integer }
          files: *files.1
          replaces:
            "[]": { string }
          wasThere: { boolean }
  runs.offer:
    takes:
      runId!: { string }
    gives:
      origin: { string }
      account: { string, "null" }
      loginName: { string, "null" }
      credential:
        name: { string }
        username: { string }
        replaces: { boolean }
        "null":
      addsAddress: { boolean }
      "null":
  runs.addressOffer:
    takes:
      runId!: { string }
    gives:
      origin: { string }
      accounts:
        "[]":
          name: { string }
          username: { string, "null" }
          origins:
            "[]": { string }
      "null":
  accounts.signInWithBrowser:
    takes:
      name!: { string }
      url: { string }
    gives: { =waiting, =open }
  view.frames:
    takes:
      runId!: { string }
    gives:
      base64: { string }
      width: { number }
      height: { number }
  view.state:
    takes:
      runId!: { string }
    gives:
      tabs:
        "[]":
          title: { string }
          url: { string }
          current: { boolean }
      loading: { boolean }
      prompt:
        kind=dialog:
          type: { =alert, =confirm, =prompt, =beforeunload }
          message: { string }
          defaultText: { string }
        kind=auth:
          origin: { string }
          realm: { string }
        kind=certificate:
          origin: { string }
        kind=files:
          multiple: { boolean }
          accept: { string }
        kind=select:
          box:
            x: { number }
            y: { number }
            width: { number }
            height: { number }
          options:
            "[]":
              label: { string }
              group: { string }
              selected: { boolean }
              disabled: { boolean }
        kind=picker:
          box:
            x: { number }
            y: { number }
            width: { number }
            height: { number }
          type: { =date, =time, =datetime-local, =month, =week, =color }
          value: { string }
          min: { string }
          max: { string }
          step: { string }
        "null":
      declined: { =passkey, =identity, =payment, =screen, =device, =files, =share, =colour, =camera, =location, =app }
      cursor: { string }
      copied:
        text: { string }
        at: { number }
        "null":
      downloads:
        "[]":
          name: { string }
          isWhole: { boolean }
          problem: { string }
      realWindow: { boolean }
  actions.serve:
    takes:
      name!: { string }
      description!: { string }
      fields: { "*" }
      target: { =required, =optional, =none }
      consequential: { boolean }
    gives:
      kind=registered:
      kind=call:
        callId: { string }
        fields: { "*" }
        target:
          ref: { string }
          role: { string }
          name: { string }
          "null":
        url: { string }
      kind=cut_short:
        callId: { string }
  history.search:
    takes:
      words: { string }
      statuses:
        "[]": *status.1
      verdict: { =done, =unconfirmed }
      since: { number }
      before: { number }
      routineId: { string }
      hasDownloads: { boolean }
      from: { integer }
    gives:
      total: { integer }
      from: { integer }
      runs:
        "[]":
          verified: { boolean }
          skips: { integer }
          accepted: { integer }
          unknown: { integer }
          goals: *goals.1
          approvalsOff: { =always, =until_sign_in, =within_terms }
          isRehearsal: { =true }
          isSession: { =true }
          isDemonstration: { =true }
          id: { string }
          status: *status.1
          reason: { string, "null" }
          goal: { string }
          url: { string }
          createdAt: { string }
          routineId: { string }
          startedBy: { =schedule, =folder, =address, =batch }
          retryOf: { string }
          client: { string }
          isRemote: { =true }
          outcome: { string, "null" }
          error: { string }
          values: { string }
          downloads: *files.1
          downloadCount: { integer }
  routines.suggestForRun:
    takes:
      runId!: { string }
      model: *model.1
      apiKey: { string }
    gives:
      work:
        status: { =working, =done, =failed }
        request: { string, "null" }
        notes:
          "[]": { string }
        outcome: { string, "null" }
        usage: *usage.1
      suggestion:
        id: { string }
        preview: *gives.5
  routines.watchList: *routines-list.1
  recordings.watchList:
    takes:
    gives:
      "[]":
        id: { string }
        url: { string }
        createdAt: { string }
        isActive: { boolean }
        moveCount: { integer }
        draftName: { string, "null" }
  recordings.watch:
    takes:
      runId!: { string }
    gives:
      id: { string }
      url: { string }
      createdAt: { string }
      account: { string }
      insertion:
        into:
          routineId: { string }
          recordingId: { string }
        slot:
          holderId: { string }
          field: { =steps, =otherwise }
          index: { integer }
        replaces: *item.10
      isActive: { boolean }
      cutOff: { string, "null" }
      moves:
        "[]":
          id: { string }
          action:
            type: { string }
          target: *target.2
          to: *target.2
          entry: { =username, =password, =totp, =secret }
          serial: { number }
          meant: *meant.1
          held: { string }
          edited: { string }
          url: { string }
          urlAfter: { string }
          expects: *expects.1
          reformatsOnLeaving:
            "[]": { =format, =punctuation, =case, =rewrite, =emptied }
          writes: *writes.3
          downloads:
            "[]": { string }
          read:
            string:
            "[]":
              "*": { string }
          inside: *inside.1
          at: { number }
          sentence: { string }
          keyframe: { integer, "null" }
          box: *gives.7
          raw:
            "[]":
              at: { number }
              type: { string }
              detail: { string }
          warning: { string }
          mark:
            kind=step:
              step: *item.10
              gave: *item.8
              unticked: *item.8
            kind=begin:
              step: *item.10
              item: *item.8
            kind=end:
              step: *item.10
      leftOut:
        "[]": { string }
      intent: { string }
      draft:
        name: { string }
        procedure:
          url: { string }
          intent: { string }
          account: { string }
          parameters: *parameters.1
          steps: *steps.4
        modelQuestions:
          "[]":
            id: { string }
            text: { string }
            choices:
              "[]": { string }
        rowQuestions:
          "[]":
            row: { string }
            stepId: { string }
            parameter: { string }
            lastStepId: { string }
        proposals:
          "[]":
            name: { string }
            value: { string }
            stepId: { string }
        problems:
          "[]":
            stepId: { string, "null" }
            problem: { string }
        cautions:
          "[]":
            title: { string }
            text: { string }
        canUndo: { boolean }
        "null":
      work:
        status: { =working, =done, =failed }
        request: { string, "null" }
        notes:
          "[]": { string }
        outcome: { string, "null" }
        usage: *usage.1
        "null":
      "null":
  showing.watch:
    takes:
      runId!: { string }
    gives:
      procedure: *procedure.1
      slot:
        holderId: { string }
        field: { =steps, =otherwise }
        index: { integer }
      open:
        "[]": &item.11
          step: &step.1
            kind=action: *kind-action.2
            kind=sign_in: *kind-sign_in.2
            kind=script: *kind-script.2
            kind=person:
              id: { string }
              name: { string }
              reason: { string }
            kind=goal:
              id: { string }
              name: { string }
              goal: { string }
            kind=extract: *kind-extract.2
            kind=check:
              id: { string }
              name: { string }
              text: { string }
              shown: { boolean }
            kind=keep_file: *kind-keep_file.2
            kind=read_pdf: *kind-read_pdf.2
            kind=set: *kind-set.2
            kind=write: *kind-write.2
            kind=tell:
              id: { string }
              name: { string }
              message: { string }
            kind=skip:
              id: { string }
              name: { string }
              reason: { string }
            kind=stop: *kind-stop.2
            kind=call: *kind-call.2
            kind=if:
              id: { string }
              name: { string }
              condition: *where.2
              steps: *steps.2
              otherwise: *steps.2
            kind=for_each:
              id: { string }
              name: { string }
              list: *list.2
              as: { string }
              where: *where.2
              onlyNew:
                key: { string }
              steps: *steps.2
          item: *item.8
      latest:
        "[]":
          id: { string }
          action:
            type: { string }
          target: *target.2
          to: *target.2
          entry: { =username, =password, =totp, =secret }
          serial: { number }
          meant: *meant.1
          held: { string }
          edited: { string }
          url: { string }
          urlAfter: { string }
          expects: *expects.1
          reformatsOnLeaving:
            "[]": { =format, =punctuation, =case, =rewrite, =emptied }
          writes: *writes.3
          downloads:
            "[]": { string }
          read:
            string:
            "[]":
              "*": { string }
          inside: *inside.1
          at: { number }
          sentence: { string }
          keyframe: { integer, "null" }
          box: *gives.7
          raw:
            "[]":
              at: { number }
              type: { string }
              detail: { string }
          warning: { string }
          mark:
            kind=step:
              step: *step.1
              gave: *item.8
              unticked: *item.8
            kind=begin: *item.11
            kind=end:
              step: *step.1
  alerts.watchList: *alerts-list.1
  alerts.follow:
    takes:
    gives:
      id: { string }
      at: { string }
      event: { =needs_person, =needs_approval, =failed, =finished, =notice }
      runId: { string, "null" }
      routineId: { string, "null" }
      routine: { string, "null" }
      title: { string }
      text: { string }
      approvalId: { string }
      waitsUntil: { string }
      files:
        "[]":
          name: { string }
          path: { string }
  batches.watchList: *batches-list.1
  batches.watch:
    takes:
      batchId!: { string }
    gives:
      batch: *item.9
      rows:
        "[]":
          number: { integer }
          values:
            "*": { string }
          status: { =pending, =skipped, =queued, =running, =waiting, =succeeded, =failed, =stopped, =interrupted }
          runId: { string, "null" }
          result: { string, "null" }
          reason: { string, "null" }
          downloads:
            "[]": { string }
          read:
            "*": { string }
          writes: *writes.2
          verified: { boolean }
          skips: { integer }
          doneBefore: *earlier.1
      liveViewEndpoint: { string, "null" }
  schedules.watchList: *schedules-list.1
  triggers.watchList: *triggers-list.1
  localModel.download: *localModel-status.1
  fleet.status:
    takes:
    gives:
      url: { string, "null" }
      problem: { string, "null" }
      "null":
  upkeep.status:
    takes:
    gives:
      damage:
        "[]": { string }
      pendingRestore: &pendingRestore.1
        writtenAt: { string }
        vault: { =keychain, =passphrase, =backup_passphrase, "null" }
        "null":
      finishedRestore: *pendingRestore.1
  backup.download:
    takes:
      passphrase: { string }
    gives:
      fileName: { string }
      bytes: { integer }
      base64: { string }
engine routes: { ALL /view/:token/*, GET /view/:token, GET /view/:token/ws, GET /view/:token/*, ALL /mcp, ALL /triggers/:id/*, POST /triggers/:id, GET /triggers/:id/:callId, GET /ws, POST /api/:name }
fleet routes:
  GET /link:
  GET /watch:
  POST /jobs/claim:
    for: { operator, worker }
    takes:
      runner_id!: { string }
      rehearses: { boolean }
    gives:
      id: { string, integer }
      session_id: { string }
      task_id: { string }
      execution_mode: { string, "null" }
      lease_ms: { number }
      attempt: { integer }
      server:
        checks_endings: { boolean }
      files:
        "[]":
          name:
          base64: { string }
      approve: { =ask, =step, =all }
      asks_once_signed_in: { boolean }
      trusts_untaught_steps: { boolean }
      rehearse: { boolean }
      earlier_writes: *writes.2
      vision: { =always, =auto, =off }
      allow_origins:
        "[]": { string }
      asks_before_leaving: { boolean }
      standing_approvals: *gives.3
      max_steps: { integer }
      max_minutes: { number }
      max_cost_usd: { number }
      at_limit: { =fail, =ask }
      wait_minutes: { number }
      result_schema:
        "*": { string, number, boolean, "null", "[]", "*" }
      url: { string }
      goal: { string, "null" }
      steps:
        "[]":
          type: { string }
        "null":
      routine:
        spec: *routine.1
        procedure:
          url: { string }
          intent: { string }
          account: { string }
          parameters: *parameters.1
          steps: *steps.2
          called:
            "[]":
              id: { string }
              name: { string }
              version: { integer }
              procedure: *procedure.1
        env:
          "*": { string }
      granted:
        credentials:
          "[]": { string }
        login: { string, "null" }
      credentials:
        "[]":
          username: { string }
          password: { string }
          totp: { string, "null" }
          name: { string }
          former_names:
            "[]": { string }
          origins: { "[]" }
      login:
        name: { string }
        former_names:
          "[]": { string }
        origins: { "[]" }
        terms:
          approve: { =ask, =step, =all }
          scripts: { boolean }
        usernames:
          "*": { string }
        state:
          cookies:
            "[]":
              name: { string }
              value: { string }
              domain: { string }
              path: { string }
              expires: { number }
              httpOnly: { boolean }
              secure: { boolean }
              sameSite: { =Strict, =Lax, =None }
              partitionKey: { string }
          origins:
            "[]":
              origin: { string }
              localStorage:
                "[]":
                  name: { string }
                  value: { string }
              sessionStorage:
                "[]":
                  name: { string }
                  value: { string }
              indexedDB:
                "[]":
                  name: { string }
                  isComplete: { boolean }
  POST /jobs/:id/heartbeat:
    for: { operator, worker }
    takes:
      runner_id!: { string }
      attempt: { integer }
      consequential: { boolean }
      waits:
        reason!: { string }
        needs_person!: { boolean }
        "null":
      journal: &journal.1
        from!: { integer }
        events!:
          "[]":
            type=created:
              at!: { number }
              version!: { =1, =2, =3 }
              spec!:
                goal!: { string }
                url!: { string }
                decider!: *decider.2
                browser!: *browser.1
                vision: { =always, =auto, =off }
                approve: { =ask, =step, =all }
                asksOnceSignedIn: { boolean }
                trustsUntaughtSteps: { boolean }
                learnsFromLiveView: { boolean }
                isFromWindow: { boolean }
                rehearse: { boolean }
                earlierWrites: *earlierWrites.1
                retryOf: { string }
                maxSteps!: { integer }
                maxMinutes!: { number }
                maxCostUsd: { number }
                atLimit: { =fail, =ask }
                waitMinutes: { number }
                allowOrigins!:
                  "[]": { string }
                allowFiles:
                  "[]": { string }
                login: { string, "null" }
                asksBeforeLeaving: { boolean }
                client:
                  name!: { string }
                  isLimited: { boolean }
                fleet:
                  credentials:
                    "[]": { string }
                resultSchema:
                  "*": { string, number, boolean, "null", "[]", "*" }
                restMinutes: { number }
                kind: { =goal, =routine, =steps, =program, =recording }
                routine:
                  id!: { string }
                  name!: { string }
                  version!: { integer }
                  startsAt: { string }
                  timeZone: { string }
                  called:
                    "[]":
                      id!: { string }
                      name!: { string }
                      version!: { integer }
                  values:
                    "*": { string }
                  environment: { string, "null" }
                  heals: { boolean }
                  whenLost: { =fail, =ask }
                  startedBy: { =schedule, =folder, =address, =batch }
                  triggerId: { string }
                  batchId: { string }
                steps: *steps.1
                idleMs: { integer }
                isDemonstration: { =true }
                leadUp:
                  values!:
                    "*": { string }
            type=state:
              at!: { number }
              state!:
                phase=queued:
                  reason: { string }
                phase=running:
                phase=paused:
                phase=needs_person:
                  reason!: { string }
                  cause: *cause.1
                  writes: *earlierWrites.1
                  missingRow:
                    row!: { string }
                    steps!:
                      "[]":
                        id!: { string }
                        label!: { string }
                    likelyLastId!: { string }
                phase=needs_approval:
                  id: { string }
                  step!: { integer }
                  action!:
                    type!: { string }
                  sentence!: { string }
                  reason!: { string }
                  box!: &box.1
                    x!: { number }
                    y!: { number }
                    width!: { number }
                    height!: { number }
                    "null":
                  values: *values.1
                  writes:
                    "[]":
                      step!: { integer }
                      sentence!: { string }
                      page!: { string }
                      method!: { string }
                      url!: { string }
                      kind!: *kind.1
                      values!: *values.1
                      stake: { =pay, =delete, =grant, =publish, =send }
                  repeats: *earlierWrites.1
                  permits:
                    "[]": { =lookup, =run, =site }
                  always:
                    control!: { string }
                    origin!: { string }
                    routine: &routine.2
                      id!: { string }
                      name!: { string }
                      version!: { integer }
                      stepId!: { string }
                    login: { string }
                    "null":
                phase=takeover:
                  reason!: { string, "null" }
                  isRecorded: { =true }
                  isForMissingRow: { =true }
                phase=resting: &phase-resting.2
                  status!: { =succeeded, =failed, =stopped, =interrupted }
                  verified!: { boolean }
                  result!: { string, "null" }
                  error!: { string, "null" }
                  errorKind!: { =usage, =unavailable, =failed, "null" }
                phase=finished: *phase-resting.2
            type=intent:
              at!: { number }
              step!: { integer }
              action!:
                type!: { string }
              sentence!: { string }
              reasoning!: { string }
              progress!: { number }
              url!: { string }
              box!: *box.1
              commits:
                control!: { string }
                values!: *values.1
              consequence: { string }
              place:
                stepId!: { string }
                within:
                  "[]":
                    stepId!: { string }
                    item: { integer }
            type=outcome:
              at!: { number }
              step!: { integer }
              status!: { =done, =failed, =cut_short }
              report!: { string }
              resumeAt: { string }
              isNewPage: { =true }
              move:
                id: { string }
                action!:
                  type!: { string }
                target: *target.1
                to: *target.1
                entry: { =username, =password, =totp, =secret }
                serial: { number }
                meant:
                  action!:
                    type!: { string }
                  target: *target.1
                  since!: { number }
                  beganAtField: { boolean }
                  hasNamesakes: { boolean }
                held: { string }
                edited: { string }
                url!: { string }
                urlAfter!: { string }
                expects!: *expects.1
                reformatsOnLeaving:
                  "[]": { =format, =punctuation, =case, =rewrite, =emptied }
                writes: *writes.1
                downloads:
                  "[]": { string }
                read:
                  string:
                  "[]":
                    "*": { string }
                inside: &inside.2
                  "[]":
                    target!: *target.1
                    label!: { string }
                    text!: { string }
              isOperatorsWord: { =true }
            type=write:
              at!: { number }
              write!: *item.1
              place:
                stepId!: { string }
                within:
                  "[]":
                    stepId!: { string }
                    item: { integer }
            type=answer:
              at!: { number }
              outcome!: { =accepted, =refused, =unknown, =not_sent }
              status!: { integer, "null" }
              reason: { string }
              reply: *reply.1
              location: { string }
              isSignedOut: { =true }
              isOperatorsWord: { =true }
              id!: { integer }
            type=resumed:
              at!: { number }
            type=picture:
              at!: { number }
              step!: { integer }
            type=usage:
              at!: { number }
              usage!:
                modelCalls!: { integer }
                inputTokens!: { integer }
                cachedTokens!: { integer }
                outputTokens!: { integer }
                costUsd!: { number, "null" }
            type=message:
              at!: { number }
              text!: { string }
              isSealed: { =true }
            type=plan:
              at!: { number }
              items!:
                "[]": { string }
              current!: { integer }
            type=note:
              at!: { number }
              text!: { string }
              replaces: { =true }
            type=collected:
              at!: { number }
              rows!:
                "[]":
                  "*": { string, number, boolean, "null", "[]", "*" }
              list:
                target!: *target.1
                columns!: *columns.1
                rows!:
                  "[]":
                    "*": { string }
                links!:
                  "[]":
                    "*": { string }
                stated: { integer }
                next: *target.1
                url!: { string }
                "null":
            type=sighted:
              at!: { number }
              url!: { string }
              values!: *inside.2
              list:
                target!: *target.1
                columns!: *columns.1
                rows!:
                  "[]":
                    "*": { string }
                links!:
                  "[]":
                    "*": { string }
                stated: { integer }
                next: *target.1
                url!: { string }
              copied:
                "[]": { string }
            type=follow_up:
              at!: { number }
              goal!: { string }
              earlier!: { string }
              answer: { string }
            type=notice:
              at!: { number }
              text!: { string }
              isSkip: { =true }
              shownSecret: { integer }
            type=fix:
              at!: { number }
              fix!:
                kind=heal:
                  stepId!: { string }
                  before!: *target.1
                  after!: *target.1
                  routine:
                    id!: { string }
                    name!: { string }
                    version!: { integer }
                kind=lesson:
                  stepId!: { string, "null" }
                  steps!: *steps.1
                  lastToNeedRow: { string }
                  values:
                    "*": { string }
                  routine:
                    id!: { string }
                    name!: { string }
                    version!: { integer }
            type=handed_back:
              at!: { number }
              url!: { string }
              signedIn!: { boolean }
            type=signed_in:
              at!: { number }
              account: { string }
              user: { string }
            type=reached:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              isPassed: { =true }
              isGivenUp: { =true }
            type=picked:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              total!: { integer }
              matched!: { integer }
              filter: { string }
              indexes!:
                "[]": { integer }
              memos!:
                "[]":
                  topic!: { string }
                  id!: { string }
                  label!: { string }
                  value:
                    text!: { string }
                    digest!: { string }
                  index!: { integer }
            type=filed:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              path!: { string }
              sheet: { string }
              outcome!: { =added, =replaced, =held, =rehearsed, =empty }
              rows!: { integer }
              addedBefore: { integer }
              waitsIn: { string }
              files: &files.2
                "[]": &item.12
                  path!: { string }
                  name!: { string }
                  bytes!: { integer }
                  siteName: { string }
              hasHidden: { boolean }
            type=rows:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              url!: { string }
              rows!:
                "[]": { string }
            type=branch:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              holds!: { boolean }
              sentence!: { string }
              memos:
                "[]":
                  topic!: { string }
                  id!: { string }
                  label!: { string }
                  value:
                    text!: { string }
                    digest!: { string }
              changes:
                "[]": { string }
            type=told:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              text!: { string }
            type=value:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              name!: { string }
              value!: *gave.1
            type=called:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              routine!:
                id!: { string }
                name!: { string }
                version!: { integer }
              inputs!:
                "*": { string }
            type=skipped:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              item!: { string }
              reason: { string }
            type=stopped:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              outcome!: { =succeeded, =failed, =unconfirmed }
              message: { string }
              itemsLeft!: { integer }
              isItemDone: { =true }
            type=extract:
              at!: { number }
              stepId: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              name!: { string }
              plain: { string }
              doubt: { string }
              row: { string }
              value!:
                string:
                "[]":
                  "*": { string }
            type=output:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              value!:
            type=log:
              at!: { number }
              stepId!: { string }
              level!: { =debug, =info, =log, =warn, =error }
              text!: { string }
            type=download:
              at!: { number }
              download!: *item.12
            type=kept:
              at!: { number }
              stepId!: { string }
              within:
                "[]":
                  stepId!: { string }
                  item: { integer }
              files!: *files.2
              replaces!:
                "[]": { string }
              wasThere!: { boolean }
    gives:
  POST /jobs/:id/actions:
    for: { operator, worker }
    takes:
      runner_id!: { string }
      attempt: { integer }
      consequential: { boolean }
      waits:
        reason!: { string }
        needs_person!: { boolean }
        "null":
      journal: *journal.1
      step!: { integer }
      action!:
        type!: { string }
      phase!: { =intent, =outcome }
      ok: { boolean, "null" }
      error: { string, "null" }
      duration_ms: { number }
    gives:
  POST /jobs/:id/finish:
    for: { operator, worker }
    takes:
      runner_id!: { string }
      attempt: { integer }
      consequential: { boolean }
      waits:
        reason!: { string }
        needs_person!: { boolean }
        "null":
      journal: *journal.1
      status!: { =succeeded, =failed, =stopped, =interrupted }
      result: { string, number, boolean, "null", "[]", "*" }
      error: { string, "null" }
      verified: { boolean }
      skips: { integer }
      writes: *earlierWrites.1
      secrets:
        "[]": { string }
      gives_back: { boolean }
      downloads:
        "[]":
          name!:
          base64!: { string }
      picture:
        step!: { integer }
        base64!: { string }
    gives:
  POST /agent-executor/decide:
    for: { operator, worker }
    takes:
      session_id!: { string }
      task_id!: { string }
      goal!: { string }
      current_url!: { string }
      screenshot_base64: { string, "null" }
      observation: { string }
      previous_actions:
        "[]":
          type!: { string }
      error: { string, "null" }
      files:
        "[]": { string }
      result_schema:
        "*": { string, number, boolean, "null", "[]", "*" }
      history:
        "[]":
          kind=step:
            action!:
              type!: { string }
            sentence!: { string }
            reasoning!: { string }
            ok!: { boolean }
            report!: { string }
            isConsequential: { =true }
          kind=takeover:
          kind=resumed:
          kind=message:
            text!: { string }
          kind=follow_up:
            goal!: { string }
            earlier!: { string }
      remarks:
        "[]": { string }
      notebook:
        plan!:
          "[]": { string }
        at!: { integer }
        notes!:
          "[]": { string }
        rows!:
          "[]":
            "*": { string, number, boolean, "null", "[]", "*" }
      check:
        result: { string }
    gives:
      action:
        type: { string }
      reasoning: { string }
      confidence: { number }
      goal_progress: { number }
      goal_achieved: { boolean }
      further:
        "[]":
          type: { string }
      entries:
        plan:
          "[]": { string }
        at: { integer }
        note: { string }
        replacesNotes: { =true }
        rows:
          "[]":
            "*": { string, number, boolean, "null", "[]", "*" }
      flaw: { string }
      verdict:
        isMet: { =false }
        left: { string }
      usage: *usage.1
  POST /jobs:
    for: { operator }
    takes:
      url: { string }
      goal: { string }
      steps:
        "[]":
          type!: { string }
      routine:
        string:
        id!: { string }
        name!: { string }
        version!: { integer }
        procedure!:
          url!: { string }
          intent: { string }
          account: { string }
          parameters: *parameters.2
          steps!: *steps.3
          called:
            "[]":
              id!: { string }
              name!: { string }
              version!: { integer }
              procedure!: *procedure.2
        env:
          "*": { string }
        started_by: { =schedule, =folder, =address, =batch }
      params:
        "*": { string }
      time_zone: { string }
      heals: { boolean }
      when_lost: { =fail, =ask }
      files:
        "[]":
          name!:
          base64!: { string }
      priority: { integer }
      idempotency_key: { string }
      approve: { =ask, =step, =all }
      asks_once_signed_in: { boolean }
      trusts_untaught_steps: { boolean }
      rehearse: { boolean }
      earlier_writes: *earlierWrites.1
      vision: { =always, =auto, =off }
      allow_origins:
        "[]": { string }
      asks_before_leaving: { boolean }
      standing_approvals:
        "[]":
          id!: { string }
          scope: { =button, =kind, =lookup, =site, =step }
          origin!: { string }
          control!: { string }
          reason!: { string }
          write: *item.3
          routine: *routine.2
          createdAt!: { string }
      max_steps: { integer }
      max_minutes: { number }
      max_cost_usd: { number }
      at_limit: { =fail, =ask }
      wait_minutes: { number }
      result_schema:
        "*": { string, number, boolean, "null", "[]", "*" }
      credentials:
        "[]":
          username!: { string }
          password!: { string }
          totp: { string, "null" }
          name!: { string }
          former_names:
            "[]": { string }
          origins!:
            "[]": { string }
      login:
        name!: { string }
        former_names:
          "[]": { string }
        origins!:
          "[]": { string }
        terms:
          approve!: { =ask, =step, =all }
          scripts!: { boolean }
        usernames:
          "*": { string }
        state!:
          cookies!:
            "[]":
              name!: { string }
              value!: { string }
              domain!: { string }
              path!: { string }
              expires!: { number }
              httpOnly!: { boolean }
              secure!: { boolean }
              sameSite!: { =Strict, =Lax, =None }
              partitionKey: { string }
          origins!:
            "[]":
              origin!: { string }
              localStorage!:
                "[]":
                  name!: { string }
                  value!: { string }
              sessionStorage:
                "[]":
                  name!: { string }
                  value!: { string }
              indexedDB:
                "[]":
                  name!: { string }
                  isComplete: { boolean }
    gives:
      id: { string }
  GET /jobs:
    for: { operator }
    takes:
      status: { string }
      id: { string }
      limit: { integer }
      cursor: { string }
    gives:
      jobs:
        "[]": &item.13
          id: { string }
          status: *status.1
          reason: { string, "null" }
          needs_person: { boolean }
          title: { string }
          url: { string }
          routine_id: { string }
          started_by: { =schedule, =folder, =address, =batch }
          wait_minutes: { number }
          priority: { integer }
          attempts: { integer }
          runner_id: { string, "null" }
          created_at: { string }
          finished_at: { string, "null" }
          rehearse: { boolean }
          approvals_off: { =always, =until_sign_in, =within_terms }
          verified: { boolean }
          skips: { integer }
          result: { string, "null" }
          error: { string, "null" }
          downloads:
            "[]": { string }
          writes: *writes.2
      next: { string, "null" }
  GET /jobs/:id: &GET-jobs-id.1
    for: { operator }
    takes:
    gives: *item.13
  GET /jobs/:id/actions:
    for: { operator }
    takes:
    gives:
      "[]":
        step: { integer }
        action:
          type: { string }
        phase: { =intent, =outcome }
        ok: { boolean, "null" }
        error: { string, "null" }
        duration_ms: { number }
        attempt: { integer }
  GET /jobs/:id/downloads/:name:
    for: { operator }
    takes:
    gives:
      name:
      base64: { string }
  POST /jobs/:id/cancel:
    for: { operator }
    takes:
      only_if_queued: { boolean }
    gives: *item.13
  POST /jobs/:id/retry: *GET-jobs-id.1
  DELETE /jobs/:id:
    for: { operator }
    takes:
    gives:
  GET /health:
    for: { operator, monitor }
    takes:
    gives:
      status: { =ok }
      version: { string }
  GET /metrics:
    for: { operator, monitor }
    takes:
    gives:
  GET /limits:
    for: { operator }
    takes:
    gives:
      "*": { integer }
  PUT /limits:
    for: { operator }
    takes:
      site!: { =*, string }
      limit!: { integer, "null" }
    gives:
      "*": { integer }
  GET /tokens:
    for: { operator }
    takes:
    gives:
      "[]":
        id: { string }
        name: { string }
        role: { =operator, =worker, =monitor }
        created_at: { string }
        revoked_at: { string, "null" }
  POST /tokens:
    for: { operator }
    takes:
      name!: { string }
      role: { =operator, =worker, =monitor }
    gives:
      id: { string }
      name: { string }
      role: { =operator, =worker, =monitor }
      created_at: { string }
      revoked_at: { string, "null" }
      token: { string }
  DELETE /tokens/:id:
    for: { operator }
    takes:
    gives:
  GET /openapi.json:
MCP tools:
  open_url:
    on by default:
    takes:
      url!: { string }
      session: { string }
    gives:
      title: { string }
      observation: { string }
  open_browser:
    on by default:
    takes:
      url!: { string }
      session: { string }
      approve: { =ask, =step, =all }
      files:
        "[]": { string }
    gives:
      browser: { string }
      watchEndpoint: { string }
      observation: { string }
  observe:
    on by default:
    takes:
      browser!: { string }
      waitMs: { integer }
    gives:
      status: { string }
      report: { string }
      observation: { string }
  screenshot:
    on by default:
    takes:
      browser!: { string }
    gives:
  ask_person:
    on by default:
    takes:
      browser!: { string }
      reason!: { string }
    gives:
      status: { string }
      report: { string }
      observation: { string }
  close_browser:
    on by default:
    takes:
      browser!: { string }
    gives:
      ok: { boolean }
  act:
    on by default:
    takes:
      browser!: { string }
      waitMs: { integer }
      action!:
        type!: { string }
    gives:
      status: { string }
      report: { string }
      observation: { string }
  exec_code:
    on by default:
    takes:
      code!: { string }
      url: { string }
      session: { string }
      approve: { =ask, =step, =all }
    gives:
      status: { string }
      output:
  run_goal:
    on by default:
    takes:
      goal!: { string }
      url!: { string }
      resultSchema: { object }
      session: { string }
      approve: { =ask, =step, =all }
    gives:
      runId: { string }
      watchEndpoint: { string }
  run_scenario:
    on by default:
    takes:
      id!: { string }
      params: { object }
      environment: { string }
      session: { string }
      approve: { =ask, =step, =all }
    gives:
      runId: { string }
      watchEndpoint: { string }
  get_scenario_run:
    on by default:
    takes:
      runId!: { string }
    gives: &gives.12
      status: { string }
      steps:
        "[]":
          order: { integer }
          status: { string }
          output:
      logs:
        "[]": { string }
  wait_for_scenario_run:
    on by default:
    takes:
      runId!: { string }
      timeoutMs: { integer }
      waitForPerson: { boolean }
    gives: *gives.12
  stop_run:
    on by default:
    takes:
      runId!: { string }
    gives:
      ok: { boolean }
  create_scenario:
    on by default:
    takes:
      name!: { string }
      steps!:
        "[]": { object }
      url: { string }
      description: { string }
      parameters:
        "[]":
          name!: { string }
    gives:
      id: { string }
  save_run:
    on by default:
    takes:
      runId!: { string }
      name!: { string }
      params:
        "*": { string }
    gives:
      id: { string }
  list_scenarios:
    on by default:
    takes: { object }
    gives:
      scenarios:
        "[]": { object }
  export_scenario:
    on by default:
    takes:
      id!: { string }
    gives:
      scenario: { object }
  import_scenario:
    on by default:
    takes:
      scenario!: { object, string }
      name: { string }
    gives:
      id: { string }
      hasScripts: { boolean }
  get_scenario:
    on by default:
    takes:
      id!: { string }
    gives:
      name: { string }
      steps:
        "[]": { object }
      url: { string }
      description: { string }
      parameters:
        "[]":
          name: { string }
      id: { string }
      version: { integer }
  update_scenario:
    on by default:
    takes:
      id!: { string }
      name: { string }
      steps:
        "[]": { object }
      url: { string }
      description: { string }
      parameters:
        "[]":
          name!: { string }
    gives:
      ok: { boolean }
  list_sessions:
    on by default:
    takes: { object }
    gives:
      sessions:
        "[]": { object }
      credentials:
        "[]": { object }
  log_in:
    on by default:
    takes:
      credential!: { string }
      url!: { string }
      session!: { string }
    gives:
      status: { string }
      session: { string }
  save_session:
    on by default:
    takes:
      browser!: { string }
      session!: { string }
    gives:
      ok: { boolean }
  delete_scenario:
    takes:
      id!: { string }
    gives:
      ok: { boolean }
  list_steps:
    takes:
      id!: { string }
    gives:
      steps:
        "[]": { object }
  get_step:
    takes:
      id!: { string }
      order!: { integer }
    gives:
      step: { object }
  add_step:
    takes:
      id!: { string }
      order: { integer }
      step!: { object }
    gives:
      steps:
        "[]": { object }
  update_step:
    takes:
      id!: { string }
      order!: { integer }
      step!: { object }
    gives:
      steps:
        "[]": { object }
  delete_step:
    takes:
      id!: { string }
      order!: { integer }
    gives:
      steps:
        "[]": { object }
  get_session:
    takes:
      session!: { string }
    gives: *item.4
  update_session:
    takes:
      credential!: { string }
      url!: { string }
      session!: { string }
    gives:
      status: { string }
      session: { string }
  delete_session:
    takes:
      session!: { string }
    gives:
      ok: { boolean }
  list_environments:
    takes: { object }
    gives:
      environments:
        "[]":
          name: { string }
          urls:
            "*": { string }
  get_environment:
    takes:
      name!: { string }
    gives:
      name: { string }
      urls:
        "*": { string }
  save_environment:
    takes:
      name!: { string }
      urls!:
        "*": { string }
    gives:
      ok: { boolean }
  delete_environment:
    takes:
      name!: { string }
    gives:
      ok: { boolean }
