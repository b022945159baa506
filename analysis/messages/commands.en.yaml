# What the commands print beside the report.

progress:
  scan: Reading logs
  analyse: Analysing
  investigate: Investigating

demo:
  simulated: "This job is simulated. To diagnose one of yours: loganalyzer diagnose PATH"
  logs_kept: Its logs are in {folder}

wrote:
  bundle: "Wrote {path} ({size}): {files:,} file(s)."
  digest: "Wrote {path} ({size}): {files:,} file(s) read{skipped}."
  skipped: ", {files:,} skipped"
  export: Wrote {path} ({size}), with lines of {files:,} raw log(s).

collect:
  sent: "Sent {size}: {link}"
  not_gathered: "Not gathered:"
  more: and {count:,} more, which the manifest lists

kb:
  imported:
    added: "added     {path}: {outcome}"
    updated: "updated   {path}: {outcome}"
    unchanged: "unchanged {path}: {outcome}"
    duplicate: "duplicate {path}: {outcome}"
    empty: "empty     {path}: {outcome}"
  no_card: nothing in it makes a card
  same_text: the same text as {source}
  cards: {one: 1 card, other: "{n} cards"}
  by_headings: "{cards} by headings"
  by_model: "{cards} by {model}"
  read_whole: Search for an id in brackets to read the whole text.
  no_match: Nothing matches.
  documents: {one: "1 document in {folder}", other: "{n} documents in {folder}"}
  precedents: {one: 1 precedent, other: "{n} precedents"}
  removed: "removed   {id}"
  source_gone: "note: {source} is gone; its cards stay until 'kb remove {id}'"
  signatures: "{count} signatures, {own} of them from {folder}"
  indexed: "{count} articles and cards indexed"
  no_problems: No problems.
  remembered: "Remembered precedent {id} as {category}: {message}"
  to_draft: "To draft a signature from it: loganalyzer kb learn {id}"
  saved: Saved {path}

token:
  made: Made {name} ({role}, {teams}) for the service in {home}.
  shown_once: The token is not shown again.
  first: The token is not shown again. From now on, every request needs one.
  revoked: Revoked {name}.
  none: The service in {home} has no token.
  columns: NAME|ROLE|TEAM|STATE
  all_teams: "{team} and all others"
  in_settings: in the settings
  revoked_at: revoked {time} by {user}
  used_at: last used {time}
  unused: never used

entrance:
  right: right
  wrong: wrong
  job: "{mark}  {job} (requests: {requests}, {seconds} s)"
  passed: "{model} passed. It may decide wherever the analysis is not sure."
  failed: "{model} failed. It may only comment, and changes no verdict or advice."
  ignored: MODEL_TRUST is '{trust}', so diagnoses ignore this result.
  transcripts: The conversations are in {folder}.

usage:
  see_help: "{problem} (see '{command} --help')"
