from schemes.multivariate import cases


class TestRejections(cases.Rejections):
    design = cases.SMALL_RAINBOW
