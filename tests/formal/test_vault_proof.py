# SPDX-License-Identifier: Apache-2.0
"""The vault's rules hold for all inputs and all time."""

import shutil

import pytest
from formal.test_proofs import COUNTEREXAMPLE, INDUCTION, solve

from pqgates import hdl


@pytest.mark.parametrize("slots", [8, *(pytest.param(slots, marks=pytest.mark.full) for slots in (1, 5, 32))])
def test_the_vaults_rules_are_proved(slots):
    assert "Induction step proven: SUCCESS!" in solve("pqg_vault_rules", INDUCTION, SLOTS=slots)


@pytest.mark.full
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("(provisions || derives) && locked_q", "derives && locked_q"),
        ("derives && !has_secret_q", "1'b0"),
        ("else if (reject_forbidden)", "else if (1'b0)"),
        ("(rules_o.to_host ? Pdo : Sdo)", "Pdo"),
        ("may_read = uses_slot(command_q)", "may_read = 1'b1"),
        ("action_i == ActCommit && admitted_q", "action_i == ActCommit"),
    ],
)
def test_a_broken_rule_is_refuted(right, wrong, tmp_path, monkeypatch):
    shutil.copytree(hdl.root(), tmp_path, dirs_exist_ok=True)
    (source,) = tmp_path.rglob("pqg_vault_rules.sv")
    assert right in source.read_text()
    source.write_text(source.read_text().replace(right, wrong))
    monkeypatch.setenv("PQGATES_RTL", str(tmp_path))
    assert "model found: FAIL!" in solve("pqg_vault_rules", COUNTEREXAMPLE, SLOTS=1)
