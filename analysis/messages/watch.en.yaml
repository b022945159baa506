watch:
  following: Watching {files} log files. Press Ctrl-C to stop.
  paced: Progress shows about every {usual} s; {limit} s without any is a stall.
  stalled: No progress for {seconds} s; diagnosing.
  recovered: The job is making progress again, after {seconds} s.
  restarted: The job has started again.
  finished: The job has finished.
  crashed: A worker has failed; diagnosing, and watching for a restart.
  died: The job has failed; diagnosing.
  kept: The files that the report cites under watch/ are in {folder}
  no_stack: "No stack for {what}: {reason}"
  no_diagnosis: "No diagnosis: {reason}"
  waiting: "Without progress in the next {seconds} s, the job is diagnosed. If it has already ended, use 'loganalyzer diagnose'."
  idle: "The job shows no work yet, so it is not timed. If it has already ended, use 'loganalyzer diagnose'."
  going_on: Still watching, in case the job goes on. Press Ctrl-C to stop.
