"""Which backups and copies are kept, and whose."""

import gzip
import os
import shutil
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from config.models import Installation
from config.ops import trusted_time
from config.ops.backups import backup_file, backup_folder, daily_backups, lost_sites, safety_copies
from games.models import Upload
from lobby.notifications import push
from tests.support.clock import skip
from tests.support.pages import text
from tests.support.rooms import guest
from tests.support.sockets import client_for

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, clock):
    settings.DATA_DIR, settings.BACKUP_DIR, settings.BACKS_UP_DAILY = tmp_path, tmp_path / "backups", True
    settings.BACKUP_DIR.mkdir()
    trusted_time.advance()
    guest("Paati")
    return settings.BACKUP_DIR


def files():
    return {each.file for each in backup_folder.all_backups()}


def ages():
    return [(timezone.now() - each.made).days for each in backup_folder.all_backups()]


def work_after(clock, *gaps):
    """Each gap is in days. Gives the backups that there are in the end."""
    for days in gaps:
        skip(clock, days * DAY)
        daily_backups.make_if_due()
        safety_copies.prune()
    return files()


def as_an_earlier_release(folder):
    """A backup under a name that has no identity."""
    push.keys()
    backup_file.write(file := folder / f"thinnai-{timezone.now():%Y%m%d-%H%M%S}.backup")
    return file


def empty_the_database(clock):
    call_command("flush", interactive=False)
    clock.shift(60)


def test_daily_weekly_and_monthly_backups_are_kept_whatever_the_files_times(clock, folder):
    (by_hand := folder / "mine.backup").touch()
    (folder / ".thinnai-20200101-000000.backup.1.part").touch()
    assert len(work_after(clock, 0, 0)) == 1
    skip(clock, DAY)
    (sample,) = files()
    for _ in range(98):
        shutil.copy(sample, backup_folder.file_for(timezone.now()))
        os.utime(backup_folder.file_for(timezone.now()), (0, 0))
        skip(clock, DAY)
    work_after(clock, 0)
    # It is Wednesday 10 April. Then come four Mondays, 1 March and 1 February. 1 January is too old.
    assert ages() == [0, 1, 2, 3, 4, 5, 6, 9, 16, 23, 30, 40, 68]
    assert (by_hand.exists(), list(folder.glob(".*.part"))) == (True, [])


def test_an_emptied_database_is_another_site_and_is_told_of_the_old_one(clock, folder):
    oldest = as_an_earlier_release(folder)
    work_after(clock, 1, 1, 1)
    damaged, good = (each.file for each in backup_folder.all_backups()[:2])
    damaged.write_bytes(damaged.read_bytes()[:-20])
    before = files()
    assert lost_sites.offers_to_restore() == []
    empty_the_database(clock)
    assert work_after(clock, 1) == before
    guest("Ravi")
    assert work_after(clock, *[1] * 8, 200) > before >= {oldest}
    admin = client_for(User.objects.create_user("asha", is_staff=True))
    assert f"restore --overwrite {good}`" in text(admin.get("/host/"), "#backups .remedy")


def test_a_site_that_has_lost_its_people_makes_and_prunes_nothing(clock):
    before = work_after(clock, 0)
    User.objects.all().delete()
    assert work_after(clock, 200) == before
    assert len(lost_sites.offers_to_restore()) == 1


def test_another_site_that_goes_on_in_the_same_folder_is_not_offered_or_pruned(clock, folder):
    (mine,) = work_after(clock, 1)
    theirs = shutil.copy(mine, folder / mine.name.replace(backup_folder.site_identity(), "0" * 16))
    assert work_after(clock, 200) & {mine, theirs} == {theirs}
    assert lost_sites.offers_to_restore() == []


def test_a_sites_backups_from_an_earlier_release_go_by_age_and_unreadable_ones_stay(clock, folder):
    old = as_an_earlier_release(folder)
    (unknown := folder / "thinnai-20200101-000000.backup").write_bytes(gzip.compress(b"junk"))
    assert {old, unknown} <= work_after(clock, *[1] * 8, 81)
    assert work_after(clock, 2) & {old, unknown} == {unknown}


def test_after_a_restore_the_later_backups_stay_for_their_whole_time(clock):
    (first,) = work_after(clock, 0)
    before = work_after(clock, 1, 1)
    backup_file.load(first, backup_file.check(first).header)
    assert work_after(clock, *[1] * 9) > before
    assert not work_after(clock, 90) & before


def test_a_restored_copy_and_its_original_leave_each_others_backups_alone(clock):
    work_after(clock, 0)
    original = Installation.objects.get()
    Installation.objects.all().delete()
    copys = work_after(clock, 1) - {each.file for each in backup_folder.inherited()}
    copy = Installation.objects.get()
    original.save()
    originals = work_after(clock, 1, 100) - copys
    assert copys < files()
    copy.save()
    assert originals < work_after(clock, 100)


@pytest.mark.parametrize("jump", [400 * DAY, -400 * DAY], ids=["ahead", "behind"])
def test_a_jump_of_the_clock_prunes_nothing_and_leaves_nothing_for_longer(clock, tmp_path, jump):
    (copy := tmp_path / "before-restore-20300101-120000-000000.backup").touch()
    before = work_after(clock, 0, *[1] * 7)
    for shift in (jump, -jump):
        clock.shift(shift)
        assert (before <= work_after(clock, 0), copy.exists()) == (True, True)
    assert timezone.now() - daily_backups.last() < DAY
    work_after(clock, 1, 91)
    assert (ages(), copy.exists()) == ([0], False)


def test_safety_copies_are_kept_for_thirty_days_whatever_their_names_say(clock, tmp_path):
    names = ["before-upgrade-1999.sqlite3", "before-restore-2999.backup", "damaged-1.sqlite3", "damaged-1.sqlite3-wal"]
    for name in [*names, "notes.txt"]:
        (tmp_path / name).touch()
    work_after(clock, 0, 29)
    assert all((tmp_path / name).exists() for name in names)
    work_after(clock, 2)
    assert {path.name for path in tmp_path.iterdir()} == {"backups", "notes.txt"}


@pytest.mark.parametrize(("daily", "days"), [(True, 90), (False, 30)])
def test_the_page_that_deletes_an_account_says_how_long_copies_last(asha, settings, daily, days):
    settings.BACKS_UP_DAILY = daily
    assert f"for about {days} days" in text(client_for(asha).get("/settings/delete/"), "#backups")


def test_a_large_table_is_read_in_batches(tmp_path, django_assert_max_num_queries):
    Upload.objects.bulk_create(Upload(record="{}") for _ in range(2 * backup_file.BATCH + 1))
    with django_assert_max_num_queries(200) as asked:
        backup_file.write(tmp_path / "whole")
    reads = [query["sql"] for query in asked if '"games_upload"."record"' in query["sql"]]
    assert all(f"LIMIT {backup_file.BATCH}" in sql for sql in reads)
    assert (len(reads), backup_file.check(tmp_path / "whole").rows["games.upload"]) == (4, 2 * backup_file.BATCH + 1)
