"""One-time codes, which link an account or reset its password."""

import re
import secrets

from chronodeck.errors import N_, InputError
from chronodeck.storage.accounts import Account, AccountRows

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that reads as another
_CODE_LENGTH = 10


def _plain(code: str) -> str:
    return re.sub(r"[\s-]", "", code).upper()


def issue_code(rows: AccountRows, account: Account, kind: str, seconds: int) -> str:
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    rows.find(lock=True, id=account.id)  # so that of two codes made at once, one stands
    rows.revoke(account.id, kind)
    rows.issue(code, kind, account.id, seconds)
    return f"{code[:5]}-{code[5:]}"


def code_holder(rows: AccountRows, code: str, kind: str) -> Account:
    account = rows.holder(_plain(code), kind)
    if account is None:
        raise InputError(N_("That code is wrong, used or out of date."))
    return account


def spend_code(rows: AccountRows, code: str, kind: str) -> Account:
    account = code_holder(rows, code, kind)
    if not rows.spend(_plain(code)):
        raise InputError(N_("That code is wrong, used or out of date."))
    return account
