"""Files that the instructor hands over."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from courtroom.intake.report.child.limits import FILE_BYTES
from courtroom.records.request import Attachment


def report_field(hint: str) -> Attachment | None:
    label = f"Report :gray[({hint})]"
    return attached(st.file_uploader(label, type=["pdf", "docx", "md"], max_upload_size=FILE_BYTES // 10**6))


def attached(upload: UploadedFile | None) -> Attachment | None:
    return Attachment(name=upload.name, data=upload.getvalue()) if upload else None
