# SPDX-License-Identifier: Apache-2.0
from schemes.mq import cases


class TestRejections(cases.Rejections):
    design = cases.SMALL_UOV
