"""Gradebooks as Canvas and Moodle export them."""


def canvas(*people):
    """Each person is a name, an SIS id and a login."""
    lines = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (101),Project (102),Current Score,Final Score",
        ",,,,,Manual Posting,,,",
        "    Points Possible,,,,,10.00,40.00,(read only),(read only)",
        *(
            f'"{name}",{900 + at},{sis},{login},Section 1,7.50,,75.00,15.00'
            for at, (name, sis, login) in enumerate(people)
        ),
    ]
    return "\n".join([*lines, ""])


def filled_canvas(*rows):
    """What goes back for the Project column. A row is a name, its place, an SIS id, a login and a grade."""
    lines = ["Student,ID,SIS User ID,SIS Login ID,Section,Project (102)", "    Points Possible,,,,,40.00"]
    lines += [f'"{name}",{900 + at},{sis},{login},Section 1,{grade}' for name, at, sis, login, grade in rows]
    return "\n".join([*lines, ""])


def moodle(*people):
    """Each person is a name and an e-mail address."""
    lines = [
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
        '"Last modified (grade)","Feedback comments"',
        *(
            f'"Participant {700 + at}","{name}",{email},"Submitted for grading",,100.00,Yes,-,'
            for at, (name, email) in enumerate(people)
        ),
    ]
    return "\n".join([*lines, ""])
