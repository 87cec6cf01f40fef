from setuptools import find_namespace_packages, setup

# `paraseg train` runs the configs at the top of the project, so the wheel carries them.
setup(
    packages=[*find_namespace_packages(include=["spacy_paraseg*"], exclude=["*.__pycache__"]), "spacy_paraseg.configs"],
    package_dir={"spacy_paraseg.configs": "configs"},
)
