"""The models that Goldsmith can download, and where they are kept."""

from pathlib import Path

from msgspec import Struct

from ..io.paths import data_folder

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MULTILINGUAL_TOKENIZER = (1_961_828, "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386")


class Model(Struct, frozen=True):
    """A repository on Hugging Face, pinned to one commit. All are under the Apache 2.0 licence."""

    name: str
    title: str
    commit: str
    files: tuple[tuple[int, str], ...]
    """The size and SHA-256 of each of `FILES`."""

    @property
    def folder(self) -> Path:
        return data_folder() / "models" / self.name.replace("/", "--")

    @property
    def size(self) -> int:
        return sum(size for size, _ in self.files)

    @property
    def is_downloaded(self) -> bool:
        """A file gets its name only once its checksum is right."""
        return all((self.folder / name).is_file() for name in FILES)


MODELS = (
    Model(
        "google-bert/bert-base-multilingual-cased",
        "BERT, 104 languages",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        (
            (625, "4d10c2021c6b5fbe8b70698abc6ccc6691dc28d1bae9732f7fa1087782feba7e"),
            _MULTILINGUAL_TOKENIZER,
            (714_290_682, "876f584f15ebf14887dec17539c114bb99a032e96b9e72507a51c41e205337fc"),
        ),
    ),
    Model(
        "distilbert/distilbert-base-multilingual-cased",
        "DistilBERT, 104 languages, weaker",
        "45c032ab32cc946ad88a166f7cb282f58c753c2e",
        (
            (466, "67ab80c9a476e7c2d189cd03f95d297b04bd1d90e99765323af155ab6308960e"),
            _MULTILINGUAL_TOKENIZER,
            (541_795_680, "fcf002be901b9ad708e0df430b8d18deaa4b3fe3519e24e9017a5ee17ca2c228"),
        ),
    ),
    Model(
        "sentence-transformers/all-MiniLM-L6-v2",
        "MiniLM, English, much weaker",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        (
            (612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
            (466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
            (90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
        ),
    ),
)
"""The first is the default."""


def model_named(name: str) -> Model | None:
    return (
        MODELS[0]
        if name == "default"
        else next((each for each in MODELS if name in (each.name, each.name.partition("/")[2])), None)
    )
