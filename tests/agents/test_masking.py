import random

import pytest

from agents.masking import Masker, mask
from agents.verifier import is_quoted
from analysis.parsers.forms import form_of

SECRET = "Zq81xWv0PlmK93nBc7Ty"


@pytest.mark.parametrize(
    "line",
    [
        "export HF_TOKEN={}",
        "WANDB_API_KEY: {} (from the environment)",
        'config {{"user": "svc", "password": "{} with spaces"}}',
        '{{\\"client_secret\\": \\"{}\\"}} was logged',
        "os.environ['AWS_SECRET_ACCESS_KEY'] = '{}'",
        "obs client ak={0} sk={0}",
        "python train.py --hub-token {} --lr 3e-4",
        "argv ['train.py', '--api-key', '{}']",
        "  wandb_api_key ................... {}",
        "Authorization: Basic {}",
        "retrying with Bearer {}",
        "postgresql://svc:p@{}@db.example/runs",
        "git clone https://{}@git.example/model.git",
        "GET /ckpt?X-Amz-Signature={}&part=2",
        "curl -s -u admin:{} registry.example",
        "logged in with hf_{}",
        "the session is eyJhbGciOiJIUzI1.{}.abcdefgh",
        "[rank0]: {0}{0}{0}abcd",
        "连接数据库失败，使用的密码：{}",
        "下载失败，令牌为hf_{}已过期",
        "凭证eyJhbGciOiJIUzI1.{}.abcdefgh无效",
        "执行curl -u admin:{} registry.example失败",
        "请去掉参数--password {}",
        "upload --password\u00a0{}",
        "upload --数据库-password\u3000{}",
        "CalledProcessError: Command 'git clone https://bob:{}@git.example/m.git' failed",
        "pip install -i https://bob@corp.example:{}@pypi.example/simple",
        "cannot reach redis://:{}@10.0.0.1:6379/0",
        "reading s3a://{0}:ab/{0}+c@bucket/data",
        "Command 'git clone https://bob:{}…",
        "+ ./obsutil config -i={0} -k={0} -t={0} -e=obs.example",
        "Command '['obsutil', 'cp', 'a', 'obs://b', '-i', '{0}', '-k={0}']' failed",
        "OBS_ACCESS_KEY_ID={0} OBS_SECRET_ACCESS_KEY={0} OBS_SECURITY_TOKEN={0}",
        "GET https://b.obs.example/o?AccessKeyId={0}&Expires=1&Signature={0}%3D&x-obs-security-token={0}",
        "Authorization: OBS {0}:{0}=",
        "--conf spark.hadoop.fs.obs.secret.key={}",
        "    mox.file.set_auth('{0}', '{0}', server='obs.example')",
        "    Session(access_key='{0}', secret_key='{0}', region_name='r')",
        "ma-cli configure --auth AKSK -ak {0} -sk {0}",
        "ma-cli configure -u bob -p {}",
        "HUAWEICLOUD_SDK_AK={0} HUAWEICLOUD_SDK_SK={0}",
        "headers {{'X-Auth-Token': '{0}', 'X-Apig-AppCode': '{0}'}}",
        "aws configure set aws_secret_access_key {}",
        "Authorization: AWS4-HMAC-SHA256 Credential={0}/20260101/r/s3, SignedHeaders=host, Signature={0}",
        "<Error><AWSAccessKeyId>{0}</AWSAccessKeyId><SignatureProvided>{0}</SignatureProvided></Error>",
        "mc alias set store http://s3.example {0} {0}",
        "ossutil64 cp a oss://b -e oss.example -i {0} -k {0} -t {0}",
        "ossutil ls --access-key-id {0} --access-key-secret {0} --sts-token {0}",
        "accessKeySecret={0} stsToken={0} OSSAccessKeyId={0}",
        "    auth = oss2.Auth('{0}', '{0}')",
        "the mount uses bucket:LTAI{0}:{0}",
        "+ wandb login --relogin --host https://wandb.example {}",
        "Command '['wandb', 'login', '{}']' failed",
        '    wandb.login(key="{}")',
        "the server refused wandb_v1_{0}_{0}",
        "machine api.wandb.example login user password {}",
        "hf auth login --token {} --add-to-git-credential",
        'env: [{{"name": "HF_TOKEN", "value": "{}"}}]',
        "docker login -u bob -p {} registry.example",
        "Cookie: theme=dark; session={}",
        "export DB_PASS={0} OPENAI_KEY={0}",
    ],
)
def test_a_secret_is_cut_and_the_rest_is_still_a_quote(line):
    line = line.format(SECRET)
    masked = mask(line)
    assert SECRET not in masked
    assert mask(masked) == masked
    assert mask(form_of(line)) != form_of(line), "a job's secrets are learnt only from such forms"
    assert is_quoted(masked, line) or len(masked) < 14


@pytest.mark.parametrize(
    "line",
    [
        "tokens: 4096 tokens_per_second=812.5 eos_token=</s> tokenizer=llama",
        "KeyError: 'input_ids' in task=7 mask=0xff",
        "connect to tcp://10.0.0.1:29500 failed",
        "loading /mnt/checkpoints/Llama3/pretraining/iter0004000/mprank00/modeloptimrng",
        "sha256 " + "ab12" * 16,
        "max_tokens=512 tokenizer=/models/qwen pad_token='[PAD]' mask_token=<mask> token=151643",
        "KeyError: 'token'",
        "usage: train.py [--hub_token HUB_TOKEN]",
        '    get(url, headers={"authorization": api_key})',
        "loss_by_token:np.float64(0.25)",
        "    model = load(name, token=token, api_key=args.api_key, use_auth_token=True)",
        "hub_token=<HUB_TOKEN>, password=None, HF_TOKEN=$HF_TOKEN, api_key=''",
        "Pass `token=True`, or log in with `wandb login --relogin` or wandb login first",
        "SyntaxError: unexpected token: foo_1",
        "Unable to locate credentials: check the profile",
        "time to first token: 35.2ms",
        "no kernel matches the signature: aten::add(Tensor a, Tensor b)",
        "running fusion_pass=ConstantFolding2 with tiling key=10000000000000001",
        "in hf_hub_download_with_retries, PWD=/home/bob/run1",
        "python train.py -i data.json -k 5 -t 0.7 --tokenizer llama --max-token 64",
        "obsutil cp a obs://b -r -f && sort -k 2 out",
        "pulling docker://registry.example:5000/train:v1@sha256:ab12 from http://mirror.example:8080/a@b",
        "connect to tcp://10.0.0.1:295…",
    ],
)
def test_ordinary_lines_are_left_alone(line):
    assert mask(line) == line


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("clone https://bob:hunter@git.example/a@v1", "clone https://bob:…@git.example/a@v1"),
        ("obsutil config -i=AK -k=SK -e=obs.example", "obsutil config -i=… -k=… -e=obs.example"),
        ("Args(password=123456, lr=0.1)", "Args(password=…, lr=0.1)"),
        ("{'api_key': 'two words', 'lr': 3}", "{'api_key': '…', 'lr': 3}"),
        ("GET /o?token=abc&part=2 gave 403", "GET /o?token=…&part=2 gave 403"),
        ("Authorization: Bearer abc123 was refused", "Authorization: Bearer … was refused"),
    ],
)
def test_only_the_secret_is_cut(line, masked):
    assert mask(line) == masked


@pytest.mark.parametrize("seed", range(20))
def test_a_known_secret_is_cut_from_any_quote(seed):
    rng = random.Random(seed)
    secret = "k7" + "".join(rng.choices("abcXYZ0189-_+/", k=rng.randrange(10, 60)))
    (masker := Masker()).learn([f"config: {{'api_key': '{secret}', 'lr': 3}}", "password: unknown"])
    assert masker.text(f"GET /v1/{secret}/x") == "GET /v1/…/x"
    assert masker.text(f"…{secret[rng.randrange(6) :]}, refused") == "…, refused"
    assert masker.text(f"refused ({secret[: rng.randrange(4, 12)]}… on rank 3") == "refused (… on rank 3"
    assert masker.text("the file is unknown") == "the file is unknown"


def test_a_key_marks_its_value_as_a_secret():
    data = {"api_key": "abc", "job": "abc", "signature": "precedent-5f0c9a1be2d34c77"}
    assert Masker().value([data]) == [data | {"api_key": "…"}]
