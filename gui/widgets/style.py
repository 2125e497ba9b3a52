from .theme import Theme


def style_sheet(colours: Theme) -> str:
    c, event = colours, "#4a3d1a" if colours.is_dark else "#fff4d1"
    handle = "#666b73" if colours.is_dark else "#bfc1c4"
    # On a dark ground, Fusion's empty boxes cannot be seen.
    outline = f"border: 1px solid {c.muted}; border-radius: 2px; width: 12px; height: 12px;"
    boxes = f"QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{ {outline} }}" * c.is_dark
    return f"""
    QFrame[role=card] {{ background: {c.paper}; border: 1px solid {c.line}; border-radius: 5px; }}
    QFrame[role=drop] {{ background: {c.paper}; border: 2px dashed {c.accent}; border-radius: 8px; }}
    QFrame[role=below] {{ border: none; border-top: 1px solid {c.line}; }}
    QFrame[role=banner] {{ background: {event}; border: 1px solid {c.accent}; border-radius: 5px; }}
    QFrame[role=picker] {{ background: {c.paper}; border: 1px solid {c.muted}; border-radius: 6px; }}
    QFrame[role=card] QAbstractItemView, QFrame[role=card] QScrollArea,
    QFrame[role=picker] QAbstractItemView {{ border: none; }}
    QWidget[role=paper] {{ background: {c.paper}; }}
    QLabel[role=muted] {{ color: {c.muted}; }}
    QLabel[role=bad] {{ color: {c.bad}; }}
    QLabel[role=heading] {{ font-weight: 600; }}
    QLabel[role=gold] {{ font-weight: 600; color: {c.accent}; }}
    QLabel[role=title] {{ font-weight: 600; font-size: 13pt; }}
    QLabel[role=name] {{ font-weight: 600; font-size: 24pt; color: {c.accent}; }}
    QToolBar {{ border: none; padding: 3px 4px 0 4px; spacing: 3px; }}
    QToolBar::separator {{ background: transparent; width: 10px; }}
    QToolBar > QToolButton, QPushButton {{ background: {c.paper}; border: 1px solid {c.line}; border-radius: 4px; }}
    QToolBar > QToolButton {{ padding: 3px 4px; }}
    QPushButton {{ padding: 4px 12px; }}
    QToolBar > QToolButton:hover:enabled,
    QPushButton:hover:enabled, QPushButton:focus {{ border-color: {c.neutral}; }}
    QToolBar > QToolButton:pressed, QPushButton:pressed {{ background: {c.selected}; }}
    QPushButton:default:enabled,
    QToolBar > QToolButton:checked {{ background: {c.ink}; color: {c.paper}; border-color: {c.ink}; }}
    QToolBar > QToolButton[role=icon] {{ background: transparent; border-color: transparent; }}
    QToolBar > QToolButton[role=menu] {{ padding-right: 14px; }}
    QToolButton::menu-indicator {{ subcontrol-position: right center; right: 3px; }}
    QFrame[role=segments] {{ background: {c.line}; border-radius: 6px; }}
    QFrame[role=segments] QToolButton {{ background: transparent; border: none; border-radius: 5px; padding: 3px 6px; }}
    QFrame[role=segments] QToolButton:checked {{ background: {c.paper}; }}
    QFrame[role=segments] QToolButton:focus {{ background: {c.selected}; }}
    QProgressBar[role=thin] {{ background: {c.line}; border: none; border-radius: 2px; max-height: 5px; }}
    QProgressBar[role=thin]::chunk {{ background: #009e73; border-radius: 2px; }}
    QPushButton[role=row] {{ border-color: transparent; }}
    QPushButton[role=link] {{ border-color: transparent; padding: 0 6px; color: {c.neutral}; }}
    QPushButton[role=link]:disabled {{ color: {c.muted}; }}
    QPushButton[role=link]::menu-indicator {{ width: 0; }}
    QPushButton[role=row]:checked {{ background: {c.selected}; }}
    QPushButton[role=chip] {{ border-radius: 10px; padding: 3px 8px; }}
    QPushButton[role=chip]:checked {{ background: {c.ink}; color: {c.paper}; border-color: {c.ink}; }}
    QPushButton[role=chip]::menu-indicator {{ width: 0; }}
    QHeaderView[role=plain] {{ background: {c.paper}; }}
    QHeaderView[role=plain]::section {{ background: {c.paper}; color: {c.muted}; border: none; padding: 2px; }}
    QTableCornerButton::section {{ background: {c.paper}; border: none; }}
    QFrame[role=picker] QTreeView::item {{ padding: 2px 0; }}
    QFrame[role=picker] QTreeView::item:selected {{ background: {c.selected}; color: {c.ink}; }}
    {boxes}
    QSplitter::handle {{ background: transparent; }}
    QTabBar[role=tabs]::tab {{
        padding: 4px 10px; border: none; border-bottom: 2px solid transparent; color: {c.muted};
    }}
    QTabBar[role=tabs]::tab:selected {{ color: {c.ink}; border-bottom-color: {c.accent}; }}
    QTabBar[role=tabs][folded=true]::tab:selected {{ color: {c.muted}; border-bottom-color: transparent; }}
    QTabBar[role=tabs]::tab:focus {{ background: {c.selected}; }}
    QScrollBar {{ background: {c.paper}; border: none; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {handle}; border-radius: 4px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 24px; }}
    QScrollBar::handle:horizontal {{ min-width: 24px; }}
    QScrollBar::handle:hover {{ background: {c.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QStatusBar::item {{ border: none; }}
    QToolTip {{ background: {c.paper}; color: {c.ink}; border: 1px solid {c.muted}; padding: 3px; }}
    """
