"""What a letter may have been through before its reader holds it against a log."""

import textwrap
from email import message_from_bytes, policy
from email.message import EmailMessage

from support.clients import STYLES, reply


def mail(text, subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "russia@example.org", "Fwd: the report"
    message.set_content(text, subtype=subtype, **options)
    return message


def rewrapped(text, mark, width):
    return textwrap.fill(text, width, initial_indent=mark, subsequent_indent=mark)


def attached(letter):
    forward = mail("See the letter.")
    forward.add_attachment(message_from_bytes(letter.raw, policy=policy.default))
    return forward.as_bytes()


def attached_as_a_file(letter):
    forward = mail("See the letter.")
    forward.add_attachment(letter.raw, "application", "octet-stream", filename="letter.eml")
    return forward.as_bytes()


JOURNEYS = {
    "kept": lambda letter: letter.raw,
    "list footer": lambda letter: mail(f"{letter.text}\n____\nwars mailing list", cte="base64").as_bytes(),
    "quoted thrice": lambda letter: mail(rewrapped(rewrapped(letter.text, "> ", 50), ">> ", 13)).as_bytes(),
    "initials": lambda letter: mail(rewrapped(rewrapped(letter.text, "AD> ", 40), "> FE> ", 60)).as_bytes(),
    "html only": lambda letter: mail(letter.html, "html", cte="quoted-printable").as_bytes(),
    "attached": attached,
    "attached as a file": attached_as_a_file,
    "saved page": lambda letter: letter.html.replace("log length", "log&nbsp;<b>length</b>").encode(),
    "rich text": lambda letter: ("{\\rtf1 " + letter.text.replace("\n", "\\par\n") + "}").encode(),
    "notepad": lambda letter: letter.text.replace("\n", "\r\n").encode("utf-16"),
    **{
        style: lambda letter, style=style: reply(letter.raw, "Look.", style, sender="russia@example.org")
        for style in STYLES
    },
}
