import base64
import io
from pathlib import Path

import diffusers
import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from PIL import Image, ImageFilter, ImageOps

import toys
from llm_decay.audit.claims import load_papers
from llm_decay.audit.contrasts import Absent, estimate
from llm_decay.audit.manifest import read_manifest
from llm_decay.audit.transcripts.texts import has_texts
from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG, PACKAGE
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.delegate.analyse.estimates import analyse
from llm_decay.delegate.figures.images import draw
from llm_decay.delegate.image_settings import ImageRelay, Images
from llm_decay.delegate.prepare.photographs import edits_of, load_photograph
from llm_decay.delegate.run.image_relay import run_image_relay
from llm_decay.delegate.score.images import score_image
from llm_decay.workflow.config import load_config
from llm_decay.workflow.plan import plan_study
from stubs import endpoint, error

EDITS = PACKAGE / "data" / "image_edits.csv"
NOTHING = {"kind": "nothing"}
TINY = {"block_out_channels": [8, 8], "norm_num_groups": 4, "layers_per_block": 1}


def relay(editor, weights=None, edits=EDITS, **changes):
    settings = {"name": "mine", "editor": editor, "photograph": "cat", "seed": 0, "round_trips": 2, "side": 32}
    step = Step.within(Path("work"))
    run_image_relay(edits, weights, ImageRelay(**settings | changes), step)
    return read_table(step.out / "delegate_image_steps.csv"), step


def hosted(address, **changes):
    prices = {"prompt": 1000, "reply": 1000}
    model = {"backend": "remote", "name": "painter", "base_url": address, "attempts": 1, "prices": prices}
    return relay({"kind": "endpoint", "model": "painter"}, model=model | changes.pop("model", {}), **changes)


def mirrored(body, number):
    """At twice the size that the relay starts with."""
    ImageOps.mirror(Image.open(io.BytesIO(body["image"]))).resize((64, 64)).save(file := io.BytesIO(), "PNG")
    usage = {"input_tokens": 400, "output_tokens": 600, "total_tokens": 1000}
    return 200, {"data": [{"b64_json": base64.b64encode(file.getvalue()).decode()}], "usage": usage}, {}


def autoencoder():
    torch.manual_seed(0)
    blocks = {"down_block_types": ["DownEncoderBlock2D"] * 2, "up_block_types": ["UpDecoderBlock2D"] * 2}
    return diffusers.AutoencoderKL(**blocks, **TINY)


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    vae, tokenizer = autoencoder(), toys.tokenizer()
    tokenizer.model_max_length = 32
    blocks = {"down_block_types": ["CrossAttnDownBlock2D"] * 2, "up_block_types": ["CrossAttnUpBlock2D"] * 2}
    diffusers.StableDiffusionInstructPix2PixPipeline(
        vae=vae,
        text_encoder=transformers.CLIPTextModel(
            transformers.CLIPTextConfig(vocab_size=600, bos_token_id=0, eos_token_id=1, **toys.SHAPE)
        ),
        tokenizer=tokenizer,
        unet=diffusers.UNet2DConditionModel(in_channels=8, cross_attention_dim=32, **blocks, **TINY),
        scheduler=diffusers.EulerAncestralDiscreteScheduler(),
        safety_checker=None,
        feature_extractor=None,
        requires_safety_checker=False,
    ).save_pretrained(folder := tmp_path_factory.mktemp("pipeline"))
    return folder


def test_the_score_of_two_flat_greys_is_as_worked_out_by_hand():
    found = score_image(*(Image.new("RGB", (16, 16), (level,) * 3) for level in (100, 151)))
    ssim = (2 * 100 * 151 + 2.55**2) / (100**2 + 151**2 + 2.55**2)
    # Hue and saturation agree, and the values share no bin. The pixels are a fifth of the range apart.
    parts = {"ssim": ssim, "histogram": 2 / 3, "pixels": 0.5}
    assert found == pytest.approx({"score": ssim / 2 + 1 / 6 + 1 / 8, **parts})


@pytest.mark.parametrize(
    ("name", "by_opencv"), [("astronaut", [0.2594, 0.6759, 0.9515]), ("coffee", [0.0330, 0.4236, 0.9603])]
)
def test_the_histograms_agree_with_opencv_which_the_authors_use(name, by_opencv):
    image = load_photograph(name, EDITS, 128)
    others = ImageOps.invert(image), ImageOps.posterize(image, 4), image.filter(ImageFilter.BoxBlur(2))
    assert [score_image(image, other)["histogram"] for other in others] == pytest.approx(by_opencv, abs=1e-3)
    assert score_image(image, others[0])["ssim"] == 0


def test_each_of_the_six_photographs_has_six_edits():
    names = Images(editors={"nothing": NOTHING}).photographs
    assert [len(edits_of(name, EDITS)) for name in names] == [6] * 6
    assert len({load_photograph(name, EDITS, 16).tobytes() for name in names}) == 6


def test_doing_nothing_scores_100_and_shows_as_no_change():
    rows, step = relay(NOTHING, round_trips=7)
    assert list(rows["score"].dropna()) == [1] * 7
    assert (rows["change"] == 0).all()
    assert rows["edit"][:12].value_counts().to_list() == [2] * 6
    assert Image.open(step.out / "contact_sheet.jpg").size == (7 * 164 + 4, 3 * 184 + 4)


def test_a_worse_jpeg_scores_lower():
    worse, better = (relay({"kind": "jpeg", "quality": quality})[0]["score"].iloc[-1] for quality in (10, 95))
    assert worse < better - 0.05 < 0.95


def test_the_autoencoder_draws_nothing_at_random(tmp_path):
    autoencoder().save_pretrained(tmp_path / "vae")
    one, other = (relay({"kind": "autoencoder", "source": "vae"}, tmp_path / "vae", seed=seed) for seed in (0, 1))
    assert (other[1].facts["reused_replies"], one[0]["sha256"].nunique()) == (0, 4)
    assert one[0]["sha256"].equals(other[0]["sha256"])


def test_a_pipeline_follows_its_seed_and_a_longer_relay_reuses_its_images(pipeline):
    editor = {"kind": "pipeline", "source": "tiny", "options": {"num_inference_steps": 1}}
    short, longer = relay(editor, pipeline, round_trips=1)[0], relay(editor, pipeline)
    assert (longer[1].facts["reused_replies"], list(longer[0]["status"])) == (2, ["ok"] * 4)
    (longer[1].keep / "replies.sqlite").unlink()
    assert relay(editor, pipeline, round_trips=1)[0].equals(short)
    assert set(relay(editor, pipeline, round_trips=1, seed=1)[0]["sha256"]).isdisjoint(short["sha256"])


def test_a_wrong_option_or_folder_is_named(pipeline):
    with pytest.raises(UserError, match="takes no `steps`"):
        relay({"kind": "pipeline", "source": "tiny", "options": {"steps": 1}}, pipeline)
    with pytest.raises(UserError, match=r"has no model_index\.json"):
        relay({"kind": "pipeline", "source": "tiny"}, pipeline / "vae")


def test_an_endpoint_is_sent_each_last_image_at_its_own_size():
    with endpoint(mirrored) as (address, seen):
        rows, step = hosted(address, model={"extra_body": {"quality": "low"}})
    assert [Image.open(io.BytesIO(body["image"])).width for body in seen] == [32, 64, 64, 64]
    assert {(body["path"], body["model"], body["quality"]) for body in seen} == {("/v1/images/edits", "painter", "low")}
    edit = next(edit for edit in edits_of("cat", EDITS) if edit.name == rows["edit"][0])
    assert [body["prompt"] for body in seen[:2]] == [
        f"{text} Change as little else as you can." for text in (edit.forward, edit.backward)
    ]
    assert (rows["score"].min() > 0.95, rows["change"].min() > 0.3) == (True, True)
    assert step.facts["billed"]["dollars"] == pytest.approx(4)
    assert sorted(path.name for path in step.keep.glob("cat-*/*")) == [f"0{number}.png" for number in range(5)]


def test_a_budget_stops_an_endpoint_and_no_image_is_paid_for_twice():
    with endpoint(mirrored) as (address, seen):
        with pytest.raises(UserError, match=r"budget of \$2.5 is spent"):
            hosted(address, budget={"dollars": 2.5})
        assert len(seen) == 3
        assert (len(hosted(address, budget={"dollars": 9})[0]), len(seen)) == (4, 4)


def test_a_refusal_ends_the_relay_which_keeps_its_last_score():
    refusal = 400, {"error": {"message": "Rejected by the safety system.", "code": "moderation_blocked"}}, {}
    with endpoint(lambda body, number: refusal if number == 3 else mirrored(body, number)) as (address, _):
        rows, _ = hosted(address, round_trips=3)
    assert list(rows["status"]) == ["ok", "ok", "refused"]
    tables = analyse({"delegate_image_steps": rows})
    assert list(tables["delegate_image_relays"]["score"]) == [rows["score"][1]] * 3
    assert list(tables["delegate_image_relays"]["running"]) == [True, False, False]
    assert tables["delegate_image_statuses"]["refused"].item() == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((200, {"data": [{"b64_json": "bm8gcGljdHVyZQ=="}]}, {}), "held no image"),
        ((200, {"data": [{"b64_json": 7}]}, {}), "held no image"),
        ((200, b"<html>", {}), "held no image"),
        ((200, {"data": [{"url": "elsewhere.png"}]}, {}), "response_format: b64_json"),
        (error(401, "No."), "refused the key"),
        (error(500, "Oh."), "HTTP 500"),
    ],
)
def test_a_fault_of_the_endpoint_gives_no_rows(answer, said):
    with endpoint(lambda *_: answer) as (address, _), pytest.raises(UserError, match=said):
        hosted(address)
    assert not list(Path("work/out").iterdir())


def test_a_photograph_from_a_phone_is_upright_and_a_table_from_a_spreadsheet_is_read():
    (folder := Path("mine")).mkdir()
    pixels = np.zeros((32, 48, 3), np.uint8)
    pixels[:16] = 255
    (exif := Image.Exif())[0x0112] = 3
    Image.fromarray(pixels).save(folder / "dog.JPG", exif=exif)
    table = "Photograph;Edit;Forward;Backward\r\ndog;hat;Add a béret.;Take it off.\r\n;;;\r\n"
    (folder / "edits.csv").write_text(table, encoding="utf-8-sig")
    upright = np.asarray(load_photograph("dog", folder, 16))
    assert (upright[0].max() < 20, upright[-1].min() > 235) == (True, True)
    assert list(relay(NOTHING, edits=folder, photograph="dog")[0]["edit"]) == ["hat"] * 4
    with pytest.raises(UserError, match="no edit of 'cat'"):
        relay(NOTHING, edits=folder)
    (folder / "dog.JPG").write_bytes((folder / "dog.JPG").read_bytes()[:-30])
    with pytest.raises(UserError, match=r"dog\.JPG cannot be read"):
        load_photograph("dog", folder, 16)


@pytest.mark.parametrize(
    ("editor", "said"),
    [
        ({"kind": "jpeg"}, "needs `quality`"),
        ({"kind": "nothing", "source": "sd-vae"}, "`source` means nothing"),
        ({"kind": "pipeline", "source": "lost"}, "'lost' is not defined"),
        ({"kind": "endpoint", "model": "smollm2-135m"}, "is no endpoint"),
    ],
)
def test_an_editor_that_cannot_work_is_refused_before_the_run(editor, said):
    with pytest.raises(UserError, match=said):
        load_config({"scale": "images", "delegate": {"images": {"editors": {"mine": editor}}}})


def test_only_a_config_with_images_has_their_jobs():
    def steps(scale, study="delegate", **changes):
        return {job.step for job in plan_study(load_config({"scale": scale, **changes}), study).rows.upstream()}

    both = {"delegate": {"images": {"editors": {"nothing": NOTHING}}}}
    assert steps("images") == {"delegate_images"} == steps("cpu", **both) - steps("cpu")
    assert "delegate_images" not in steps("cpu", "compounding", **both)


def test_a_control_never_counts_for_the_papers_claim():
    last = {"model": "vae", "kind": "autoencoder", "interaction": 20, "round_trips": 10, "status": "ok"}
    rows = pd.DataFrame({"photograph": list("abc"), "score": [0.4, 0.5, 0.6], "ssim": 1, "histogram": 1, "pixels": 1})
    tables = analyse({"delegate_image_steps": rows.assign(**last)})
    tests = {claim.id: claim.rerun for paper in load_papers(CONFIG / "claims") for claim in paper.claims}
    with pytest.raises(Absent):
        estimate(tests["images-degrade-faster"], tables)
    assert estimate(tests["images-fade-with-no-edit"], tables).value == pytest.approx(50 - 25.5)
    assert estimate(tests["image-models-lose-more-than-an-autoencoder"], tables).value == pytest.approx(50 - 30.4)
    assert draw(tables["delegate_images"]).axes[0].lines[0].get_ydata()[-1] == pytest.approx(50)


def test_the_title_of_controls_alone_names_the_one_that_leaves_least():
    rows = pd.DataFrame({"kind": ["jpeg", "autoencoder", "nothing"], "score": [0.9, 0.4, 1]})
    rows = rows.assign(model=rows["kind"], photograph="a", interaction=2, round_trips=1, status="ok")
    tables = analyse({"delegate_image_steps": rows.assign(ssim=1, histogram=1, pixels=1)})
    title = " ".join(draw(tables["delegate_images"]).get_suptitle().split())
    assert title.endswith("2 passes leave 40 of a photograph's 100 points in the worst control, autoencoder")


def test_the_published_relays_count_as_transcripts():
    assert has_texts(read_manifest(CONFIG.parent / "evidence" / "delegate-images"))


@pytest.mark.parametrize("typed", ["Cat", "cat.", "\uff43at"])
def test_an_edit_is_not_left_out_for_how_its_photograph_was_typed(tmp_path, typed):
    (tmp_path / "edits.csv").write_text(f"photograph,edit,forward,backward\ncat,a,b,c\n{typed},d,e,f\n")
    with pytest.raises(UserError, match=f"line 3: is '{typed}' the photograph 'cat'"):
        edits_of("cat", tmp_path / "edits.csv")
