export const HELP = `Single steps from a shell. Each command prints one JSON line.

  wheelhouse --url URL [START FLAGS] ACTION          a fresh browser, and one action
  wheelhouse session-start --name NAME --url URL [START FLAGS]
      [--session-dir DIR] [--log FILE] [--idle-ttl-ms N]
  wheelhouse session-act --name NAME --attempt ID [--session-dir DIR] [--timeout-ms N] ACTION
  wheelhouse session-end --name NAME [--session-dir DIR]

ACTION:
  aria                               list the buttons, links, tabs, fields, main headings and footers
  observe                            the page as text, with a ref for each element
  do JSON                            any action, such as '{"type":"click","ref":"e12"}', and then observe
  shot [--full]                      save a picture of the viewport, or of the whole page
  click --selector CSS               click, and save a picture
  type --selector CSS --text TEXT    replace a field's text, and save a picture
  scroll --y PIXELS|bottom           scroll, and save a picture
  A picture needs --out FILE, or a folder in SEE_ACT_ARCHIVE_DIR.
  An action that sent a change lists it in "writes", with the site's answer as its outcome.

START FLAGS:
  --viewport desktop|mobile          1280x800 (the default) or 390x844
  --timeout-ms N                     the limit for the start page, for a selector to appear, and for a step
  --login NAME                       start signed in as this account, and keep its sign-in at the end
  --approve ask|step|all             when to wait for the operator (default: all, and ask once signed in)
  --allow-origin ORIGIN              keep to these sites (repeatable)
  --allow-file PATH                  a file that may be uploaded (repeatable)

Sessions:
  --session-dir DIR                  default: SEE_ACT_SESSION_DIR, then ./.see-act-sessions
  --log FILE                         default: DIR/NAME/ooda-log.jsonl
  --idle-ttl-ms N                    end after this long without an act (default: 10 minutes)
  --attempt ID                       any label, for the log

Exit codes: 0 done, 2 bad usage or a failed action, 3 no browser, or the start page was not reached.

Example:
  wheelhouse session-start --name shop --url http://localhost:3000
  wheelhouse session-act --name shop --attempt 1 click --selector '#buy' --out bought.png
  wheelhouse session-end --name shop
`
