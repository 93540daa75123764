"""What someone would do who knows how a run's manifest is made."""

from llm_decay.audit.manifest import MANIFEST, read_manifest
from llm_decay.core.hashing import hash_files


def reseal(run, digest=True):
    """Rewrite the manifest to match the files as they now are."""
    files = {name: sha256 for name, sha256 in hash_files(run).items() if name != MANIFEST}
    manifest = read_manifest(run).model_copy(update={"files": files})
    if digest:
        manifest = manifest.model_copy(update={"sha256": manifest.digest()})
    (run / MANIFEST).write_text(manifest.model_dump_json(indent=1))
