watch:
  following: 正在监视 {files} 个日志文件，按 Ctrl-C 停止。
  paced: 大约每 {usual} 秒有一次进展；{limit} 秒没有进展即视为卡住。
  stalled: 已有 {seconds} 秒没有进展，开始诊断。
  recovered: 停顿 {seconds} 秒后，作业恢复了进展。
  restarted: 作业已重新启动。
  finished: 作业已结束。
  crashed: 有 worker 失败，开始诊断，并继续等待重启。
  died: 作业已失败，开始诊断。
  kept: 报告中引用的 watch/ 下的文件保存在：{folder}
  no_stack: 未能抓取调用栈（{what}）：{reason}
  no_diagnosis: 未能完成诊断：{reason}
  waiting: 再过 {seconds} 秒仍无进展就开始诊断。如果作业已经结束，请改用 'loganalyzer diagnose'。
  idle: 作业还没有工作的迹象，暂不计时。如果作业已经结束，请改用 'loganalyzer diagnose'。
  going_on: 继续监视，以防作业恢复运行。按 Ctrl-C 停止。
