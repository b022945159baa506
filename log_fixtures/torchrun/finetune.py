"""Trains a small classifier with DDP. It runs beside train.py, with the inputs that workspace.py leaves."""

import json
import logging
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any

torch = import_module("torch")
dist = import_module("torch.distributed")
train = import_module("train")
styles = import_module("log_styles")
text = styles.text
nn = torch.nn
log = logging.getLogger("finetune")


class Records:
    def __init__(self, path: Path) -> None:
        self.lines = path.read_bytes().splitlines()

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, index: int) -> dict[str, Any]:
        record = json.loads(self.lines[index].decode("utf-8"))
        sample = {"features": torch.tensor(record["features"]), "label": record["label"]}
        if "image" in record:
            sample["image"] = torch.tensor(record["image"]).repeat(64, 64, 1)
        return sample


class Classifier(nn.Module):  # type: ignore[misc, name-defined]
    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(8, hidden), nn.BatchNorm1d(hidden), nn.ReLU())
        self.image_projection = nn.Linear(3, hidden)
        self.head = nn.Linear(hidden, 4)

    def forward(self, batch: dict[str, Any]) -> Any:
        hidden = self.encoder(batch["features"])
        if "image" in batch:
            hidden = hidden + self.image_projection(batch["image"].mean((1, 2)))
        return nn.functional.cross_entropy(self.head(hidden), batch["label"])


def build_loader(config: Any) -> Any:
    if config.stage_script:
        subprocess.run([config.stage_script, config.shard], check=True)
    with import_module("filelock").FileLock(f"{config.shard}.lock", timeout=6):
        records = Records(config.shard)
    log.info(text("loaded %d samples from %s", "已加载 %d 条样本：%s"), len(records), config.shard)
    return torch.utils.data.DataLoader(records, config.batch_size, num_workers=config.workers)


def resume(config: Any) -> int:
    if not config.state.exists():
        return 0
    state = torch.load(config.state, map_location="cpu")
    log.info(text("resuming after epoch %d from %s", "从第 %d 轮之后恢复：%s"), state["epoch"], config.state)
    return int(state["epoch"])


def train_epoch(model: Any, optimizer: Any, loader: Any, epoch: int, config: Any) -> None:
    model.train()
    for step, batch in enumerate(loader, epoch * len(loader) + 1):
        loss = model(batch)
        if step % config.log_every == 0:
            message = text("epoch %d step %d/%d loss %.4f", "第 %d 轮 第 %d/%d 步，损失 %.4f")
            log.info(message, epoch + 1, step, config.epochs * len(loader), loss.item())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        optimizer.step()
        time.sleep(config.step_pause)


def validate(model: Any, loader: Any, passes: int) -> None:
    model.eval()
    with torch.no_grad():
        for done in range(passes):
            if done % 500 == 0:
                log.info(text("validating, pass %d of %d", "验证中，第 %d 遍，共 %d 遍"), done + 1, passes)
            loss = sum(model(batch).item() for batch in loader) / len(loader)
    log.info(text("validation loss %.4f", "验证损失 %.4f"), loss)


def save_checkpoint(model: Any, folder: Path, group: Any) -> None:
    log.info(text("saving checkpoint to %s", "正在保存检查点：%s"), folder)
    checkpoint = import_module("torch.distributed.checkpoint")
    checkpoint.save({"model": model.state_dict()}, checkpoint_id=folder, process_group=group)


def main(config: Any) -> None:
    log.info(text("starting with pid %d", "训练进程启动，pid %d"), os.getpid())
    log.info("hidden=%d batch_size=%d epochs=%d", config.hidden, config.batch_size, config.epochs)
    network = Classifier(config.hidden)
    optimizer = torch.optim.AdamW(network.parameters(), lr=3e-3)
    group = train.join()
    loader = build_loader(config)
    model = nn.parallel.DistributedDataParallel(network, process_group=group)
    for epoch in range(resume(config), config.epochs):
        train_epoch(model, optimizer, loader, epoch, config)
        if train.RANK == 0:
            validate(network, loader, config.validation_passes)
        dist.barrier(group)
        if config.save:
            save_checkpoint(network, config.output / f"epoch-{epoch + 1}", group)
    dist.destroy_process_group()
    log.info(text("training finished", "训练完成"))


if __name__ == "__main__":
    settings = import_module("workspace").prepare()
    styles.configure(train.RANK)
    try:
        main(settings)
    except Exception:
        if not styles.CATCHES_ERRORS:
            raise
        log.exception(text("training stopped", "训练异常退出"))
        sys.exit(1)
